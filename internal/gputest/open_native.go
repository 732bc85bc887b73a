//go:build !js

package gputest

import (
	"github.com/blitless/blitless/gpu/headless"
	"github.com/blitless/blitless/gpu/opengl"
)

const fullName, bareName = "gl", "gles"

func open(options headless.Options) (dev *opengl.Device, discard func(), err error) {
	dev, err = headless.Open(options)
	return dev, func() {}, err
}
