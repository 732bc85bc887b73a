package scene

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/go-gl/mathgl/mgl32"
)

// MaxDepth is how deeply nodes may be nested.
const MaxDepth = 10000

// layout is a scene's tree, flattened into what there is to draw. It needs no GPU.
type layout struct {
	items  []item
	lights []placedLight
	// poses holds the joints and morph weights of the items. See vertex.glsl.
	poses []mgl32.Vec4

	walk      uint64 // numbers the latest walk
	lastFrame uint64 // the latest walk that was made for a frame
	forFrame  bool

	batches   map[batchKey]*batch
	meshes    map[*Mesh]*meshState
	materials map[*Material]*materialState
	skins     map[*Skin]skinState
	lastBatch *batch
}

// item is one part of one node.
type item struct {
	node   *Node
	batch  *batch
	box    box
	layers Layers
	casts  bool
	moved  bool       // since the frame before
	pose   mgl32.Vec3 // see aPose in vertex.glsl
}

type placedLight struct {
	node   *Node
	layers Layers
}

// batchKey is what items must share to be drawn in one call.
type batchKey struct {
	Part
	posing feature // withSkin, withMorph and mirrored
}

// mirrored turns the winding round. It is state, and never reaches a variant.
const mirrored feature = 1 << 31

type batch struct {
	batchKey
	mesh     *meshState
	material *materialState
	walk     uint64
	run      int // its place in a queue's runs while they are made, from 1
}

type meshState struct {
	extent
	version  int
	walk     uint64
	resident residentMesh
}

type materialState struct {
	packedMaterial
	walk uint64
}

// skinState is a skin's place in the poses of the latest walk.
type skinState struct {
	first int
	moved bool
}

// walks is shared by all scenes, since a node may move from one to another.
var walks atomic.Uint64

// inherited is what a node passes down.
type inherited struct {
	layers           Layers
	hidden, noShadow bool
	depth            int
}

// update walks the tree. Only a walk for a frame counts as time passing.
func (l *layout) update(roots []*Node, forFrame bool) error {
	if l.batches == nil {
		l.batches, l.meshes = map[batchKey]*batch{}, map[*Mesh]*meshState{}
		l.materials, l.skins = map[*Material]*materialState{}, map[*Skin]skinState{}
	}
	clear(l.skins)
	clear(l.items)
	l.items, l.lights, l.poses = l.items[:0], l.lights[:0], l.poses[:0]
	l.walk, l.forFrame, l.lastBatch = walks.Add(1), forFrame, nil
	if err := l.visit(roots, &identity, inherited{layers: DefaultLayer}); err != nil {
		return err
	}
	// Joints may come after the nodes that they bend.
	for i := range l.items {
		if err := l.place(&l.items[i]); err != nil {
			return l.items[i].node.blame(err)
		}
	}
	if forFrame {
		l.lastFrame = l.walk
	}
	return nil
}

func (n *Node) blame(err error) error { return fmt.Errorf("scene: node %q: %w", n.Name, err) }

func (l *layout) visit(nodes []*Node, parent *affine, from inherited) error {
	for _, n := range nodes {
		if n == nil {
			return errors.New("scene: a node is nil")
		}
		here := inherited{cmp.Or(n.Layers, from.layers), from.hidden || n.Hidden, from.noShadow || n.NoShadow, from.depth + 1}
		if err := l.enter(n, parent, here); err != nil {
			return n.blame(err)
		}
		if len(n.Children) > 0 {
			if err := l.visit(n.Children, &n.world, here); err != nil {
				return err
			}
		}
	}
	return nil
}

func (l *layout) enter(n *Node, parent *affine, here inherited) error {
	var local affine
	switch {
	case n.walk == l.walk:
		return errors.New("it is in the tree twice, or is its own ancestor; give two nodes the same Parts instead")
	case here.depth > MaxDepth:
		return fmt.Errorf("nodes are nested more than %d deep", MaxDepth)
	case !n.local(&local):
		return errors.New("its Rotation is zero; make nodes with NewNode")
	}
	n.walk = l.walk
	n.world.mul(parent, &local)
	if !finite(reinterpret[float32](n.world[:])...) || !finite(n.Weights...) {
		return errors.New("its transform or its Weights are NaN or infinite")
	}
	if l.forFrame {
		n.advance(l.lastFrame, l.walk)
	}
	if n.Light != nil && !here.hidden {
		if err := n.Light.Check(); err != nil {
			return fmt.Errorf("light: %w", err)
		}
		l.lights = append(l.lights, placedLight{n, here.layers})
	}
	for _, part := range n.Parts {
		// Hidden parts have a batch too, which keeps them on the GPU.
		b, err := l.batchOf(n, part)
		if err != nil {
			return err
		}
		if !here.hidden && part.Mesh.count() > 0 {
			l.items = append(l.items, item{node: n, batch: b, layers: here.layers, casts: !here.noShadow})
		}
	}
	return nil
}

// advance makes the pose that was last drawn the previous one. A node that was
// not in the frame before has not moved.
func (n *Node) advance(lastFrame, frame uint64) {
	if n.frame != lastFrame || lastFrame == 0 {
		n.drawn, n.drawnWeights = n.world, append(n.drawnWeights[:0], n.Weights...)
	}
	n.previous, n.drawn, n.frame = n.drawn, n.world, frame
	if len(n.Weights)+len(n.drawnWeights)+len(n.previousWeights) > 0 {
		n.previousWeights, n.drawnWeights = n.drawnWeights, append(n.previousWeights[:0], n.Weights...)
	}
}

func (l *layout) batchOf(n *Node, part Part) (*batch, error) {
	if part.Mesh == nil {
		return nil, errors.New("a part has no Mesh")
	}
	part.Material = cmp.Or(part.Material, plainMaterial)
	key := batchKey{part, withMorph.when(len(part.Mesh.Targets) > 0)}
	if n.Skin != nil && len(part.Mesh.Joints) > 0 {
		key.posing |= withSkin
	}
	// glTF takes the winding from the node, even where a skin places the mesh.
	key.posing |= mirrored.when(n.world.determinant() < 0)
	if l.lastBatch != nil && l.lastBatch.batchKey == key {
		return l.lastBatch, nil
	}
	b, err := l.batch(key)
	l.lastBatch = b
	return b, err
}

// batch checks the key's mesh and material, once a walk.
func (l *layout) batch(key batchKey) (b *batch, err error) {
	if b = entry(l.batches, key); b.walk == l.walk {
		return b, nil
	}
	b.batchKey, b.mesh, b.material = key, entry(l.meshes, key.Mesh), entry(l.materials, key.Material)
	if m := b.mesh; m.walk == 0 || m.version != key.Mesh.version {
		if m.extent, err = key.Mesh.measure(); err != nil {
			return nil, fmt.Errorf("mesh %q: %w", key.Mesh.Name, err)
		}
		m.version, m.resident.stale = key.Mesh.version, true
	}
	if b.material.walk != l.walk {
		if err := key.Material.Check(); err != nil {
			return nil, fmt.Errorf("material %q: %w", key.Material.Name, err)
		}
		b.material.set(key.Material)
	}
	b.walk, b.mesh.walk, b.material.walk = l.walk, l.walk, l.walk
	return b, nil
}

// entry returns a map's value, adding a zero one if need be.
func entry[K comparable, V any](m map[K]*V, key K) *V {
	v := m[key]
	if v == nil {
		v = new(V)
		m[key] = v
	}
	return v
}

// place finds an item's pose and its box in the world.
func (l *layout) place(it *item) error {
	n, b := it.node, it.batch
	it.moved = n.world != n.previous
	var morphReach mgl32.Vec3
	if b.posing&withMorph != 0 {
		morphReach = l.morph(it)
	}
	if b.posing&withSkin != 0 {
		if err := l.bend(it, morphReach); err != nil {
			return err
		}
	} else {
		it.box.transform(&n.world, &box{b.mesh.whole.center, b.mesh.whole.half.Add(morphReach)})
	}
	if h := b.Material.Hooks; h != nil && h.Vertex.Text != "" {
		it.box.half, it.moved = it.box.half.Add(mgl32.Vec3{h.Reach, h.Reach, h.Reach}), true
	}
	return nil
}

// morph lists the item's targets that have weight, and returns how far they reach.
func (l *layout) morph(it *item) (reach mgl32.Vec3) {
	weight := func(weights []float32, i int) float32 {
		if i < len(weights) {
			return weights[i]
		}
		return 0
	}
	first := len(l.poses)
	for i, target := range it.batch.mesh.targets {
		if now, before := weight(it.node.Weights, i), weight(it.node.previousWeights, i); now != 0 || before != 0 {
			l.poses = append(l.poses, mgl32.Vec4{now, before, float32(i)})
			reach = reach.Add(target.Mul(abs(now)))
		}
	}
	it.pose[1], it.pose[2] = float32(first), float32(len(l.poses)-first)
	it.moved = it.moved || !slices.Equal(it.node.Weights, it.node.previousWeights)
	return reach
}

// jointTexels is a joint's transform, now and a frame ago.
const jointTexels = 6

// bend bounds a skinned item. A vertex lies among the places where its joints
// would each put it, so the boxes that they move enclose it.
func (l *layout) bend(it *item, morphReach mgl32.Vec3) error {
	skin, mesh := it.node.Skin, it.batch.mesh
	if mesh.jointCount > len(skin.Joints) {
		return fmt.Errorf("mesh %q uses joint %d, but the skin has %d", it.batch.Mesh.Name, mesh.jointCount-1, len(skin.Joints))
	}
	state, known := l.skins[skin]
	if !known {
		var err error
		if state, err = l.poseSkin(skin); err != nil {
			return err
		}
		l.skins[skin] = state
	}
	whole := noBounds
	for _, j := range mesh.joints {
		it.box.transform((*affine)(l.poses[state.first+jointTexels*j.joint:]), &box{j.box.center, j.box.half.Add(morphReach)})
		whole.addBox(&it.box)
	}
	if !whole.Empty() {
		it.box = whole.box()
	}
	it.pose[0], it.moved = float32(state.first), it.moved || state.moved
	return nil
}

func (l *layout) poseSkin(skin *Skin) (skinState, error) {
	state := skinState{first: len(l.poses)}
	if skin.InverseBinds != nil && len(skin.InverseBinds) < len(skin.Joints) {
		return state, fmt.Errorf("its skin has %d InverseBinds for %d Joints", len(skin.InverseBinds), len(skin.Joints))
	}
	for i, joint := range skin.Joints {
		if joint == nil || joint.walk != l.walk {
			return state, fmt.Errorf("joint %d of its skin is not in the scene", i)
		}
		bind := identity
		if skin.InverseBinds != nil {
			bind = toAffine(&skin.InverseBinds[i])
		}
		var now, before affine
		now.mul(&joint.world, &bind)
		before.mul(&joint.previous, &bind)
		l.poses = append(append(l.poses, now[:]...), before[:]...)
		state.moved = state.moved || now != before
	}
	return state, nil
}
