package shader

import "embed"

// The library's names carry a prefix, so that users may define their own
// function of the same name.
const libraryPrefix = "bl_"

// libraryNames are those that users' code may use.
var libraryNames = map[string]bool{
	"time": true, "targetSize": true, "luminance": true, "encodeSRGB": true, "decodeSRGB": true,
	"viewUV": true, "outputColor": true, "outputEncoded": true, "outputMotion": true,
}

// The uniforms of every generated program.
const (
	TimeUniform       = "bl_time"       // seconds
	PaperWhiteUniform = "bl_paperWhite" // nits
	SizeUniform       = "bl_size"       // of the viewport, in pixels
	ViewUniform       = "bl_view"       // scale and offset from window position to uv
)

var (
	//go:embed library.glsl
	library string
	//go:embed fragment.glsl
	fragmentLibrary string
	//go:embed triangle.glsl
	triangle string
	//go:embed fullscreen.glsl
	fullScreen string
)

// writeLibrary starts a shader.
func (w *writer) writeLibrary(usesSize bool) {
	w.uniform(Vec2, SizeUniform, usesSize)
	w.text.WriteString(library)
}

// FullScreen is a vertex shader that covers the viewport with three vertices,
// at the far plane. Its fragment shader finds its place with viewUV.
var FullScreen = File{Name: "fullscreen.glsl", Text: fullScreen}

// Embedded returns a file that is built into the program. It panics if there is none.
func Embedded(files embed.FS, name string) File {
	text, err := files.ReadFile(name)
	if err != nil {
		panic(err)
	}
	return File{Name: name, Text: string(text)}
}
