package opengl

import (
	_ "embed"
	"encoding/binary"
	"fmt"
	"math"
	"strings"
	"syscall/js"

	"github.com/blitless/blitless/gpu"
)

const inBrowser = true

// queueBytes is the room for queued calls. A frame that needs more is replayed
// in several parts.
const queueBytes = 1 << 20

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
	inbox, run, poll js.Value

	queue    []byte
	gone     bool
	lastName int // names are ours to choose, so that making an object need not wait
	spare    []int

	canvas       gpu.Target
	marker       *texture // what Finish reads
	markerReader *reader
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
	g.inbox, g.run, g.poll = g.replayer.Get("inbox"), g.replayer.Get("run"), g.replayer.Get("isLost")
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
		g.exchange(f, args, toJS(data))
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
		return g.exchange(f, args, js.Undefined())
	}
	shared := toJS(data)
	result := g.exchange(f, args, shared)
	js.CopyBytesToGo(data, shared)
	return result
}

// exchange replays the queue and then one more call, whose data is already in
// JavaScript, and returns that call's result.
func (g *driver) exchange(f function, args []int, data js.Value) uintptr {
	g.send(f, nil, args)
	return g.replay(data)
}

func (g *driver) replay(lastData js.Value) uintptr {
	js.CopyBytesToJS(g.inbox, g.queue)
	result := g.run.Invoke(len(g.queue)/4, lastData).Float()
	g.queue = g.queue[:0]
	if math.IsNaN(result) {
		g.gone = true
		return 0
	}
	return uintptr(int64(result))
}

func (g *driver) submit() {
	if len(g.queue) > 0 {
		g.replay(js.Undefined())
	}
}

func newBytes(n int) js.Value { return js.Global().Get("Uint8Array").New(n) }

func toJS(data []byte) js.Value {
	array := newBytes(len(data))
	js.CopyBytesToJS(array, data)
	return array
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
	array := newBytes(len(pix))
	g.exchange(glGetBufferSubData, []int{glPixelPackBuffer}, array)
	js.CopyBytesToGo(pix, array)
	return !g.gone
}

func (g *driver) describe(name int) string { return g.replayer.Call("describe", name).String() }

func (g *driver) extensions() []string {
	return strings.Fields(g.replayer.Get("extensions").String())
}
