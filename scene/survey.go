package scene

import (
	"slices"

	"github.com/blitless/blitless"
	"github.com/blitless/blitless/gpu"
)

// survey is what a scene's materials need of the frame's structure. Hidden parts
// count, so that showing one changes no plan.
type survey struct {
	glass       bool // some material transmits
	roughGlass  bool // and may blur what it shows
	blends      bool // some material blends
	crowded     bool // some material has so many textures that effects could not add theirs
	spotShadows int  // how many spot lights cast shadows, up to the limit
}

// survey looks through the tree. The pipeline asks before it chooses a plan, and
// so before the frame's walk, which is what reports a malformed tree.
func (s *Scene) survey() survey {
	w := surveyor{}
	w.add(s.Nodes, walks.Add(1), 0)
	return w.survey
}

// surveyor is a survey under way.
type surveyor struct {
	survey
	// recent spares a second look at the few materials that most parts of a large scene share.
	recent [8]*Material
	next   int
}

func (found *surveyor) add(nodes []*Node, stamp uint64, depth int) {
	for _, n := range nodes {
		if n == nil || n.surveyed == stamp || depth > MaxDepth {
			continue
		}
		n.surveyed = stamp
		if l := n.Light; l != nil && l.Kind == Spot && l.Shadow {
			found.spotShadows = min(found.spotShadows+1, MaxSpotShadows)
		}
		for _, part := range n.Parts {
			if m := part.Material; m != nil && !slices.Contains(found.recent[:], m) {
				found.addMaterial(m)
				found.recent[found.next], found.next = m, (found.next+1)%len(found.recent)
			}
		}
		if len(n.Children) > 0 {
			found.add(n.Children, stamp, depth+1)
		}
	}
}

// roomyTextures is how many textures a material can have beside the scene's own,
// and still leave the two slots that [blitless.Draw.Opaque] promises.
const roomyTextures = gpu.MaxSamplers - len(sharedSamplers) - maxShadowInputs - 2

// maxShadowInputs is the atlas that holds every shadow map.
const maxShadowInputs = 1

func (found *survey) addMaterial(m *Material) {
	if m.transmits() {
		found.glass = true
		found.roughGlass = found.roughGlass || m.mostRoughness() > 0
	}
	found.blends = found.blends || m.Alpha != Opaque && m.Alpha != Mask
	textures := len(m.Textures)
	for _, t := range m.maps() {
		if t != nil {
			textures++
		}
	}
	found.crowded = found.crowded || textures > roomyTextures
}

// recordSurvey makes the recording depend on the survey. A transparent object may
// come or go at any time, so a warm-up prepares both plans.
func (s *Scene) recordSurvey(r *blitless.Recorder) survey {
	// A recording's watches are asked in order, so one look through the tree serves both.
	var blends bool
	needs := blitless.WatchFunc(r, func() survey {
		found := s.survey()
		blends, found.blends = found.blends, false
		return found
	})
	needs.blends = blitless.EitherOf(r, s, func() bool { return blends })
	return needs
}
