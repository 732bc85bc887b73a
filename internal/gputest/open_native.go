//go:build !js

package gputest

import "github.com/blitless/blitless/gpu/headless"

const fullName, bareName = "gl", "gles"

var open = headless.Open
