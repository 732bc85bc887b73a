package project

// placement is what a GameObject inherits from those above it.
type placement struct {
	active  bool
	removed bool
	// inCanvas is set below a GameObject with a canvas, whose mode then rules.
	inCanvas bool
}

// owner returns the GameObject of a component, or nil.
func (o *object) owner() *object { return o.follow("m_GameObject") }

// exists reports whether no prefab instance has removed the component.
func (o *object) exists() bool { return o != nil && !o.removed && !o.owner().place().removed }

// enabled reports whether a component runs when its scene is loaded.
func (o *object) enabled() bool { return o.flagOn("m_Enabled") && o.owner().place().active }

// place takes what lies above a model or a missing prefab to be active.
func (o *object) place() placement {
	if o == nil {
		return placement{active: true}
	}
	if o.placement == nil {
		o.placement = &placement{active: true} // what a loop of parents finds
		parent := o.parentTransform().owner()
		above := parent.place()
		o.placement = &placement{
			active:   above.active && o.flagOn("m_IsActive"),
			removed:  above.removed || o.removed,
			inCanvas: above.inCanvas || parent != nil && parent.hasCanvas,
		}
	}
	return *o.placement
}

func (o *object) parentTransform() *object {
	for _, item := range o.fields.Get("m_Component").List() {
		for _, entry := range item.Items { // keyed "component", or in old files by class
			doc := o.scope.file.byID[entry.Ref().ID]
			if doc == nil || doc.Class != classTransform && doc.Class != classRectTransform {
				continue
			}
			if transform := o.scope.object(doc); transform.isSet("m_Father") {
				return transform.follow("m_Father")
			}
			return o.scope.holder()
		}
	}
	return nil
}

// holder returns the transform under which the scope's root hangs. A variant's
// root is that of its source, so it may be several instances out.
func (s *scope) holder() *object {
	for ; s.parent != nil; s = s.parent {
		if parent := (field{&s.instance.parent, s.parent}); parent.Ref().ID != 0 {
			return parent.follow()
		}
	}
	return nil
}
