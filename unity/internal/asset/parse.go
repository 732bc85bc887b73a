package asset

import (
	"fmt"
	"strings"
)

// maxDepth bounds recursion. Unity itself stops serializing at ten levels of classes.
const maxDepth = 100

// parser reads one object's body. Every method that reads a value leaves the
// position at the start of the next one. The first error ends the input.
type parser struct {
	src       string
	pos       int
	line      int
	lineStart int
	depth     int
	err       error
}

func (p *parser) done() bool  { return p.pos >= len(p.src) }
func (p *parser) column() int { return p.pos - p.lineStart }

func (p *parser) at(chars string) bool {
	return !p.done() && strings.IndexByte(chars, p.src[p.pos]) >= 0
}

func (p *parser) fail(problem string) {
	if p.err == nil {
		p.err = fmt.Errorf("line %d: %s", p.line, problem)
	}
	p.pos = len(p.src)
}

func (p *parser) skipSpace() {
	for p.at(" \t\r\n") {
		if p.src[p.pos] == '\n' {
			p.line++
			p.lineStart = p.pos + 1
		}
		p.pos++
	}
}

func (p *parser) restOfLine() string {
	line, _, _ := strings.Cut(p.src[p.pos:], "\n")
	return strings.TrimRight(line, " \t\r")
}

func (p *parser) descend() {
	if p.depth++; p.depth > maxDepth {
		p.fail(fmt.Sprintf("nested more than %d deep", maxDepth))
	}
}

func (p *parser) ascend() { p.depth-- }

func (p *parser) atDash() bool {
	return p.at("-") && (p.pos+1 == len(p.src) || p.src[p.pos+1] <= ' ')
}

// keyLength returns the length of the key that starts here, or -1.
func (p *parser) keyLength() int {
	line := p.restOfLine()
	if p.at("{[") {
		return -1
	}
	skip := 0
	if p.at(`'"`) {
		skip = quotedLength(line)
		if skip < 0 {
			return -1
		}
	}
	if i := strings.Index(line[skip:], ": "); i >= 0 {
		return skip + i
	}
	if strings.HasSuffix(line, ":") {
		return len(line) - 1
	}
	return -1
}

// block reads a value of any kind that is indented further than parent.
func (p *parser) block(parent int) Node {
	p.descend()
	defer p.ascend()
	switch {
	case p.atDash():
		return p.blockSequence()
	case p.keyLength() >= 0:
		return p.blockMapping()
	}
	return p.inline(parent)
}

func (p *parser) blockSequence() Node {
	node, indent := Node{kind: sequence, Line: p.line}, p.column()
	for p.atDash() && p.column() == indent {
		item := Node{Line: p.line}
		p.pos++
		p.skipSpace()
		if !p.done() && p.column() > indent {
			item = p.block(indent)
		}
		node.Items = append(node.Items, item)
	}
	return node
}

func (p *parser) blockMapping() Node {
	node, indent := Node{kind: mapping, Line: p.line}, p.column()
	for !p.done() && p.column() >= indent {
		length := p.keyLength()
		if length < 0 || p.column() > indent {
			p.fail(`expected "key: value", in line with the keys above`)
			break
		}
		key, line := strings.Trim(p.src[p.pos:p.pos+length], `'" `), p.line
		p.pos += length + 1
		p.skipSpace()
		var value Node
		switch {
		case p.done():
		case p.line == line:
			value = p.inline(indent)
		case p.column() > indent, p.column() == indent && p.atDash():
			value = p.block(indent)
		}
		value.Key, value.Line = key, line
		node.Items = append(node.Items, value)
	}
	return node
}

// inline reads a value that starts on this line and may wrap onto lines
// indented further than parent.
func (p *parser) inline(parent int) Node {
	if p.at(`{['"`) {
		return p.flow()
	}
	node, start, end := Node{Line: p.line}, p.pos, p.pos
	for !p.done() && (end == start || p.column() > parent) {
		end = p.pos + len(p.restOfLine())
		p.pos = end
		p.skipSpace()
	}
	node.text = fold(p.src[start:end])
	return node
}

// flow reads a quoted scalar, a bracketed collection, or a plain scalar inside one.
func (p *parser) flow() Node {
	node := Node{Line: p.line}
	switch {
	case p.at("{"):
		node.kind, node.Items = mapping, p.flowItems("}")
	case p.at("["):
		node.kind, node.Items = sequence, p.flowItems("]")
	case p.at(`'"`):
		length := quotedLength(p.src[p.pos:])
		if length < 0 {
			p.fail("a quote is never closed")
			break
		}
		node.text = unquote(p.take(length))
	default:
		node.text = p.takeUntil(",{}[]")
	}
	p.skipSpace()
	return node
}

func (p *parser) flowItems(closer string) []Node {
	p.descend()
	defer p.ascend()
	var items []Node
	for p.at("{[,") {
		p.pos++
		p.skipSpace()
		if p.at(closer) {
			break
		}
		var key string
		if closer == "}" {
			if key = p.takeUntil(":,{}"); !p.at(":") {
				break
			}
			p.pos++
			p.skipSpace()
		}
		item := p.flow()
		item.Key = key
		items = append(items, item)
		if !p.at(",") {
			break
		}
	}
	if !p.at(closer) {
		p.fail("expected " + closer)
		return nil
	}
	p.pos++
	return items
}

func (p *parser) takeUntil(stops string) string {
	length := strings.IndexAny(p.src[p.pos:], stops)
	if length < 0 {
		length = len(p.src) - p.pos
	}
	return fold(strings.TrimSpace(p.take(length)))
}

func (p *parser) take(length int) string {
	text := p.src[p.pos : p.pos+length]
	if last := strings.LastIndexByte(text, '\n'); last >= 0 {
		p.line += strings.Count(text, "\n")
		p.lineStart = p.pos + last + 1
	}
	p.pos += length
	return text
}
