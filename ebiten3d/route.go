package ebiten3d

import (
	"errors"
	"fmt"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/blitless/blitless/gpu/opengl"
)

// Route is how a picture gets into Ebitengine.
type Route uint8

// The routes.
const (
	Undecided Route = iota // nothing has been drawn yet
	Direct                 // rendered into Ebitengine's own texture
	ReadBack               // copied through the CPU
)

var routeNames = [...]string{Undecided: "undecided", Direct: "direct", ReadBack: "read-back"}

func (r Route) String() string {
	if int(r) >= len(routeNames) {
		return fmt.Sprintf("Route(%d)", uint8(r))
	}
	return routeNames[r]
}

func (v *View) ensureOpen() error {
	if v.device != nil {
		return nil
	}
	var info ebiten.DebugInfo
	ebiten.ReadDebugInfo(&info)
	if info.GraphicsLibrary == ebiten.GraphicsLibraryUnknown {
		return errors.New("ebiten3d: the game has not started; use the view from its Update or Draw")
	}
	return v.open(info.GraphicsLibrary)
}

// open gets a device and chooses the route. Even a read-back uses Ebitengine's
// context if it can, because EGL cannot make a context current beside one of GLX.
func (v *View) open(library ebiten.GraphicsLibrary) error {
	var unreachable error
	v.host, v.device, unreachable = adoptHost(library)
	switch {
	case unreachable != nil:
		device, err := openOwnDevice()
		if err != nil {
			return fmt.Errorf("ebiten3d: %v, and there is no other context to draw with: %w", unreachable, err)
		}
		v.device = device
		v.readBack(unreachable.Error())
	case v.ForceReadBack:
		v.readBack("ForceReadBack is set")
	default:
		v.surface = &sharedTexture{device: v.device, host: v.host}
		v.route, v.reason = Direct, "Ebitengine's texture passed the proof"
	}
	v.Pipeline().SetDevice(v.device)
	return nil
}

func (v *View) readBack(reason string) {
	v.surface, v.route, v.reason = &copiedTarget{device: v.device}, ReadBack, reason
}

// adoptHost makes a device of Ebitengine's context, or says why it cannot.
func adoptHost(library ebiten.GraphicsLibrary) (*hostContext, *opengl.Device, error) {
	if library != ebiten.GraphicsLibraryOpenGL {
		return nil, nil, fmt.Errorf("the game's graphics library is %v; ebiten3d.RunGame chooses OpenGL", library)
	}
	host, err := findHostContext()
	if err != nil {
		return nil, nil, err
	}
	device, err := host.adopt()
	if err != nil {
		return nil, nil, err
	}
	return host, device, nil
}
