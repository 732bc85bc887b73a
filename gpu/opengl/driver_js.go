package opengl

import (
	_ "embed"
	"encoding/binary"
	"fmt"
	"math"
	"math/bits"
	"strings"
	"syscall/js"

	"github.com/blitless/blitless/gpu"
)

const inBrowser = true

// queueBytes is the room for queued calls. A frame that needs more is replayed
// in several parts.
const queueBytes = 1 << 20

// keptBytes is the largest staging array that is kept for the next call. It
// holds a 1080p capture.
const keptBytes = 8 << 20

var glGetBufferSubData = core("GetBufferSubData")

//go:embed replay.js
var replayScript string

// driver queues calls for replay.js, because each call from Go into JavaScript
// costs more than most WebGL calls do.
//
// A call is these 32-bit words: the function, the number of arguments, the
// length of the data in bytes, the arguments, and the padded data.
type driver struct {
	context  js.Value
	replayer js.Value
	// These members of replayer are used every frame.
	inbox, run, poll, canvasSize js.Value
	// staging carries the data of a call that is too large to queue, or that
	// writes to it.
	staging      js.Value
	stagingBytes int

	queue    []byte
	gone     bool
	lastName int // names are ours to choose, so that making an object need not wait
	spare    []int

	canvas gpu.Target
	marker *texture // what Finish reads
}

func (g *driver) open() error {
	const entry = "blitlessReplayer"
	if !js.Global().Get(entry).Truthy() {
		if err := evaluate(replayScript); err != nil {
			return fmt.Errorf("opengl: a page that forbids eval must load gpu/opengl/replay.js with a script tag: %w", err)
		}
	}
	var names strings.Builder
	for _, f := range functions {
		names.WriteString(f.name + " ")
	}
	g.replayer = js.Global().Call(entry, g.context, names.String(), queueBytes)
	g.inbox, g.run = g.replayer.Get("inbox"), g.replayer.Get("run")
	g.poll, g.canvasSize = g.replayer.Get("isLost"), g.replayer.Get("canvasSize")
	g.queue = make([]byte, 0, queueBytes)
	g.gone = g.poll.Invoke().Bool()
	return nil
}

func evaluate(script string) (err error) {
	defer func() {
		if thrown := recover(); thrown != nil {
			err = thrown.(js.Error)
		}
	}()
	js.Global().Get("Function").New(script).Invoke()
	return nil
}

// load is true because the caller knows that WebGL has the function.
func (g *driver) load(function, string) bool { return true }

func (g *driver) current() bool { return true }
func (g *driver) lost() bool    { return g.gone }

func (g *driver) send(f function, data []byte, args []int) {
	if len(data) > queueBytes/4 { // straight across, without a copy in Go's memory
		array := g.stage(len(data))
		js.CopyBytesToJS(array, data)
		g.exchange(f, args, array, len(data))
		return
	}
	if len(g.queue)+4*(4+len(args))+len(data) > queueBytes {
		g.submit()
	}
	q := g.queue
	for _, word := range [...]int{int(f), len(args), len(data)} {
		q = binary.LittleEndian.AppendUint32(q, uint32(word))
	}
	for _, word := range args {
		q = binary.LittleEndian.AppendUint32(q, uint32(word))
	}
	q = append(q, data...)
	g.queue = q[:(len(q)+3)&^3]
}

func (g *driver) query(f function, data []byte, args []int) uintptr {
	switch {
	case f == glGetGraphicsResetStatus:
		return uintptr(bit(g.poll.Invoke().Bool()))
	case len(data) == 0:
		return g.exchange(f, args, js.Undefined(), 0)
	}
	array := g.stage(len(data))
	js.CopyBytesToJS(array, data)
	result := g.exchange(f, args, array, len(data))
	js.CopyBytesToGo(data, array)
	return result
}

// exchange replays the queue and then one more call, whose data is already in
// JavaScript, and returns that call's result.
func (g *driver) exchange(f function, args []int, data js.Value, length int) uintptr {
	g.send(f, nil, args)
	return g.replay(data, length)
}

func (g *driver) replay(lastData js.Value, length int) uintptr {
	js.CopyBytesToJS(g.inbox, g.queue)
	result := g.run.Invoke(len(g.queue)/4, lastData, length).Float()
	g.queue = g.queue[:0]
	if math.IsNaN(result) {
		g.gone = true
		return 0
	}
	return uintptr(int64(result))
}

func (g *driver) submit() {
	if len(g.queue) > 0 {
		g.replay(js.Undefined(), 0)
	}
}

// close lets go of the queue and the staging array.
func (g *driver) close() {
	g.submit()
	g.queue, g.staging, g.stagingBytes = nil, js.Undefined(), 0
}

// stage returns a Uint8Array of at least n bytes, good until the next call.
func (g *driver) stage(n int) js.Value {
	if n > keptBytes {
		return js.Global().Get("Uint8Array").New(n)
	}
	if n > g.stagingBytes {
		g.stagingBytes = 1 << bits.Len(uint(n-1))
		g.staging = js.Global().Get("Uint8Array").New(g.stagingBytes)
	}
	return g.staging
}

func (g *driver) sendFloats(f function, a, b float32, _ bool) {
	g.send(f, bytesOf([]float32{a, b}), nil)
}

func (g *driver) create(k *kind, args []int) (name int) {
	if n := len(g.spare); n > 0 {
		name, g.spare = g.spare[n-1], g.spare[:n-1]
	} else {
		g.lastName++
		name = g.lastName
	}
	all := [3]int{name}
	g.send(k.create, nil, all[:1+copy(all[1:], args)])
	return name
}

func (g *driver) delete(k *kind, name int) {
	g.send(k.delete, nil, []int{name})
	g.spare = append(g.spare, name)
}

func (g *driver) nameOf(h Handle) int { return g.replayer.Call("nameOf", h).Int() }

func (g *driver) shaderSource(shader int, source string) {
	g.send(glShaderSource, []byte(source), []int{shader})
}

// readPack waits for the bound pixel pack buffer and copies its start to pix.
func (g *driver) readPack(pix []byte) bool {
	array := g.stage(len(pix))
	g.exchange(glGetBufferSubData, []int{glPixelPackBuffer}, array, len(pix))
	js.CopyBytesToGo(pix, array)
	return !g.gone
}

func (g *driver) describe(name int) string { return g.replayer.Call("describe", name).String() }

func (g *driver) extensions() []string {
	return strings.Fields(g.replayer.Get("extensions").String())
}
