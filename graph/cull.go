package graph

import "slices"

// cull removes the passes whose results reach neither the output, a history
// nor an export.
func (g *Graph) cull() {
	needed := make(map[*resource]bool, len(g.resources))
	for _, p := range slices.Backward(g.passes) {
		written := p.attachments()
		p.removed = p.kind != Exporting && !slices.ContainsFunc(written, func(r *resource) bool {
			return needed[r] || r.role != Transient
		})
		if p.removed {
			continue
		}
		// A draw builds on what its attachments hold.
		for _, r := range written {
			needed[r] = true
		}
		for _, in := range p.reads {
			needed[in.resource] = true
		}
	}
	g.relink()
}
