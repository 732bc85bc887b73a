package headless

import (
	"fmt"

	"github.com/blitless/blitless/gpu/opengl"
)

func open([]API, opengl.Options) (*opengl.Device, error) {
	return nil, fmt.Errorf("%w: in a browser, use opengl.FromCanvas", ErrNoDriver)
}
