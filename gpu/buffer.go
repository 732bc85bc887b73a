package gpu

// BufferKind is what a buffer is for. It never changes, as WebGL2 requires.
type BufferKind uint8

// The kinds of buffer.
const (
	Vertices BufferKind = iota
	Indices
	Block // a std140 uniform block
)

// BufferDesc describes a buffer.
type BufferDesc struct {
	Label string
	Kind  BufferKind
	Data  []byte // first contents; may be empty
	// Stream says that the contents are replaced about once a frame.
	Stream bool
}

// Buffer is memory on the device.
type Buffer interface {
	// Write replaces the whole contents, and so the size. Draws that were
	// already issued keep the old contents, and the call does not wait for them.
	Write(data []byte) error
	Release()
}

// Scalar is the type of an attribute's components or of an index.
type Scalar uint8

// The scalar types.
const (
	Float32 Scalar = iota
	Int8
	Uint8
	Int16
	Uint16
	Uint32
)

// Bytes returns the size of one value.
func (s Scalar) Bytes() int { return [...]int{4, 1, 1, 2, 2, 4}[s] }

// Attribute feeds one float input of a vertex shader. An input that no
// attribute feeds reads (0, 0, 0, 1).
type Attribute struct {
	Location    int // as in layout(location = N)
	Buffer      Buffer
	Type        Scalar
	Components  int  // 1 to 4
	Normalized  bool // integers map to 0..1 or -1..1
	Offset      int
	Stride      int // zero means tightly packed
	PerInstance bool
}

// GeometryDesc ties buffers to a vertex shader's inputs.
type GeometryDesc struct {
	Label      string
	Attributes []Attribute
	Indices    Buffer // nil draws the vertices in order
	IndexType  Scalar // Uint8, Uint16 or Uint32; no index has the type's largest value
}

// Geometry is a set of vertex inputs. Releasing it leaves its buffers alone.
type Geometry interface {
	Release()
}
