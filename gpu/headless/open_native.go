//go:build !js

package headless

import (
	"errors"
	"fmt"
	"runtime"

	"github.com/blitless/blitless/gpu/opengl"
)

func open(apis []API, options opengl.Options) (*opengl.Device, error) {
	lib, err := loadEGL()
	if err != nil {
		return nil, noDriver(err)
	}
	runtime.LockOSThread() // EGL keeps its errors and its chosen API by thread
	defer runtime.UnlockOSThread()
	var failures []error
	for display, err := range lib.displays() {
		if err != nil {
			failures = append(failures, err)
			continue
		}
		for _, api := range apis {
			var dev *opengl.Device
			c, err := lib.newContext(display, api)
			if err == nil {
				dev, err = opengl.Open(c, options)
			}
			if err == nil {
				return dev, nil
			}
			failures = append(failures, err)
		}
	}
	return nil, noDriver(errors.Join(failures...))
}

func noDriver(cause error) error {
	mend := "on Debian or Ubuntu, run: sudo apt-get install libegl1 libegl-mesa0 libgl1-mesa-dri " +
		"(on Fedora, the packages are mesa-libEGL and mesa-dri-drivers)"
	if runtime.GOOS == "windows" || runtime.GOOS == "darwin" {
		mend = "this system has none of its own: put ANGLE's libEGL and libGLESv2 on the library path, " +
			"or give a window's context to opengl.Adopt"
	}
	return fmt.Errorf("%w; %s\n%w", ErrNoDriver, mend, cause)
}
