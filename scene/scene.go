// Package scene is a forward renderer for glTF-style content: a tree of nodes
// with meshes, metallic-roughness materials, lights, skins and animations.
//
// Build a [Scene] in code or load one with package gltf, and give it to a
// camera as its drawer. Change any field between frames: the scene reads the
// tree again in each. The package uses only the pipeline's public API, so a
// renderer of your own can take its place. A Scene is for one goroutine at a time.
//
// Space is right-handed with +Y up, and angles are in degrees.
package scene

import "slices"

// Scene is a tree of nodes and the light that surrounds them. Make one with [New].
type Scene struct {
	Nodes      []*Node
	Animations []*Animation

	// Environment lights every surface. Nil means a neutral studio.
	Environment *Environment
	// EnvironmentStrength multiplies it. Zero leaves only the nodes' lights.
	EnvironmentStrength float32
	// EnvironmentTurn turns it about +Y, in degrees.
	EnvironmentTurn float32

	layout layout
}

// New returns a scene of the given nodes, in a studio's light.
func New(nodes ...*Node) *Scene { return &Scene{Nodes: nodes, EnvironmentStrength: 1} }

// Add appends nodes at the top of the tree and returns s.
func (s *Scene) Add(nodes ...*Node) *Scene {
	s.Nodes = append(s.Nodes, nodes...)
	return s
}

// Find returns the first node of that name, or nil.
func (s *Scene) Find(name string) *Node {
	for n := range descend(s.Nodes) {
		if n.Name == name {
			return n
		}
	}
	return nil
}

// Animation returns the first clip of that name, or nil.
func (s *Scene) Animation(name string) *Animation {
	if i := slices.IndexFunc(s.Animations, func(a *Animation) bool { return a.name == name }); i >= 0 {
		return s.Animations[i]
	}
	return nil
}

// Play loops the scene's clips to a time. It leaves out a clip that drives what
// an earlier one does, so a character plays its first move and a machine all
// its parts.
func (s *Scene) Play(seconds float64) {
	for _, a := range s.Animations {
		a.release()
	}
	for _, a := range s.Animations {
		if a.claim() {
			a.Loop(seconds)
		}
	}
}
