package advice

import "github.com/blitless/blitless/unity/internal/urp"

// Dangling reports a reference to a pipeline asset that is not in the project.
// owner says what holds it, and fallback names the asset that Unity then uses,
// if there is one.
func Dangling(owner, fallback string, from urp.Origin) Finding {
	if fallback == "" {
		fallback = "the Built-in Render Pipeline"
	}
	return Finding{
		ID: "dangling-pipeline", Title: "A pipeline asset is missing", From: from,
		Message: owner + " names an asset that is not in the project.",
		Fix: "If it was deleted, Unity silently uses " + fallback + " instead: assign an asset in Project Settings, or clear the field. " +
			"If it comes from a downloaded package or an ignored folder, its own settings hold, and are unknown here.",
	}
}

// Embedded reports a project's own copy of URP.
func Embedded(from urp.Origin) Finding {
	return Finding{
		ID: "embedded-urp", Kind: Hint, Title: "URP is the project's own copy", From: from,
		Message: "It may be modified, while these predictions are for Unity's. Patches to how cameras stack or resolve change the frame.",
		Fix:     "Compare the copy with Unity's package of that version, and check the frame in the Frame Debugger.",
	}
}
