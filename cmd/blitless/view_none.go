//go:build !glfw

package main

import (
	"errors"
	"fmt"
	"runtime"

	"github.com/spf13/cobra"

	"github.com/blitless/blitless/gpu"
	"github.com/blitless/blitless/gpu/headless"
)

const buildWithGLFW = "go build -tags glfw ./cmd/blitless"

func init() {
	openHeadless := openDevice
	openDevice = func() (gpu.Device, error) {
		dev, err := openHeadless()
		if errors.Is(err, headless.ErrNoDriver) && runtime.GOOS != "linux" {
			err = fmt.Errorf("%w\nTo draw through a hidden window instead, build with: %s", err, buildWithGLFW)
		}
		return dev, err
	}
}

func runView(*cobra.Command, *frameFlags, []string) error {
	return errors.New("this build has no windows, which need a C compiler and GLFW's headers\n" +
		"In the source folder, 'make view' installs those and opens the demo.\n" +
		"To build it yourself, run: " + buildWithGLFW)
}
