package asset

import (
	"strconv"
	"strings"
)

type kind uint8

const (
	scalar kind = iota
	mapping
	sequence
)

// Node is a scalar, a mapping or a sequence. Its methods accept a nil Node,
// which stands for a missing field.
type Node struct {
	Key   string // under which its mapping holds it
	Items []Node // of a mapping or sequence, in order
	Line  int
	text  string
	kind  kind
}

// Get follows a dotted path of keys, and returns nil if it leads nowhere.
func (n *Node) Get(path string) *Node {
	for key := range strings.SplitSeq(path, ".") {
		n = n.child(key)
	}
	return n
}

func (n *Node) child(key string) *Node {
	items := n.List()
	for i := range items {
		if items[i].Key == key {
			return &items[i]
		}
	}
	return nil
}

// List returns the items of a mapping or sequence.
func (n *Node) List() []Node {
	if n == nil {
		return nil
	}
	return n.Items
}

// Text returns a copy of a scalar, so that keeping it does not keep the file.
func (n *Node) Text() string {
	if n == nil {
		return ""
	}
	return strings.Clone(n.text)
}

// Ref points at an object. The zero value is Unity's null.
type Ref struct {
	ID   int64
	GUID string // of the object's file, in lower case; empty for the same file
}

// Ref reads n as a reference. Anything else is null.
func (n *Node) Ref() Ref {
	id, err := strconv.ParseInt(n.Get("fileID").Text(), 10, 64)
	if err != nil || id == 0 {
		return Ref{}
	}
	return Ref{ID: id, GUID: strings.ToLower(n.Get("guid").Text())}
}
