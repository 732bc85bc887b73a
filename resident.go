package blitless

import (
	"weak"

	"github.com/blitless/blitless/gpu"
)

// Releaser is one or more objects of a device.
type Releaser interface{ Release() }

// Resident returns what the pipeline keeps on its device for an owner, such as
// a mesh's buffers. It calls create the first time, and again on a new device.
// The pipeline releases the result when it is closed, or some time after the
// owner has become garbage, so the result must not point back at the owner.
func Resident[O any, T Releaser](c *DrawContext, owner *O, create func(gpu.Device) (T, error)) (T, error) {
	return resident(c.residents, owner, create)
}

// residents holds device objects for owners, without keeping the owners alive.
type residents struct {
	device  gpu.Device
	entries map[any]residentEntry // by residentKey
}

type residentKey[O, T any] struct{ owner weak.Pointer[O] }

type residentEntry struct {
	Releaser
	orphaned func() bool
}

func resident[O any, T Releaser](r *residents, owner *O, create func(gpu.Device) (T, error)) (T, error) {
	key := residentKey[O, T]{weak.Make(owner)}
	if entry, found := r.entries[key]; found {
		return entry.Releaser.(T), nil
	}
	made, err := create(r.device)
	if err == nil {
		r.entries[key] = residentEntry{made, func() bool { return key.owner.Value() == nil }}
	}
	return made, err
}

// sweep frees what belongs to garbage, or everything.
func (r *residents) sweep(all bool) {
	for key, entry := range r.entries {
		if all || entry.orphaned() {
			entry.Release()
			delete(r.entries, key)
		}
	}
}
