package unity_test

import (
	"fmt"
	"testing"
)

const (
	rig    = "Assets/Rig.prefab"
	player = "Assets/Player.prefab"
)

// The rig holds a base camera (IDs 10 to 13) above an overlay (20 to 23) that it does not stack.
var rigText = text(camera(10, "Eye"), gameObject(20, "Hud", 11), cameraOn(20, asOverlay))

func TestPrefabInstances(t *testing.T) {
	const inner = 7000 // the rig's instance in the player
	nested := func(id int64) int64 { return inner ^ id }
	stackHud := overrides(set(rig, 13, "m_Cameras.Array.size", "1"), set(rig, 13, "'m_Cameras.Array.data[0]'", local(50)))
	for _, tt := range []struct {
		name          string
		scene, player string
		want          []string
	}{
		{name: "an override renames and switches post on",
			scene: text(instance(1, rig, overrides(set(rig, 10, "m_Name", "Seen"), set(rig, 13, "m_RenderPostProcessing", "1")))),
			want:  []string{"Seen: UberPost"}},
		{name: "a stack exists only as overrides",
			scene: text(instance(1, rig, stackHud), standIn(20, 50, 1, rig, 22)),
			want:  []string{"Eye+Hud: FinalBlit"}},
		{name: "two instances keep their own overrides",
			scene: text(instance(1, rig, overrides(set(rig, 12, "m_NormalizedViewPortRect.width", "0.5"), set(rig, 12, "m_Depth", "1"))), instance(2, rig)),
			want:  []string{"Eye:", "Eye: FinalBlit"}},
		{name: "the outer override wins",
			player: text(instance(inner, rig, overrides(set(rig, 10, "m_Name", "Inner"), set(rig, 13, "m_RenderPostProcessing", "1")))),
			scene:  text(instance(1, player, overrides(set(player, nested(10), "m_Name", "Outer")))),
			want:   []string{"Outer: UberPost"}},
		{name: "a stand-in reaches through two levels",
			player: text(instance(inner, rig)),
			scene:  text(camera(100, "Own", "m_Depth: 5", list("m_Cameras", local(50))), instance(1, player), standIn(20, 50, 1, player, nested(22))),
			want:   []string{"Eye:", "Own+Hud: FinalBlit"}},
		{name: "a prefab's stand-in may have an ID of its own",
			player: text(instance(inner, rig), standIn(1, 99, inner, rig, 10)),
			scene:  text(instance(1, player, overrides(set(player, 99, "m_Name", "Renamed")))),
			want:   []string{"Renamed:"}},
		{name: "an inactive overlay does not count",
			scene: text(instance(1, rig, stackHud+"\n- "+set(rig, 20, "m_IsActive", "0")), standIn(20, 50, 1, rig, 22)),
			want:  []string{"Eye:"}},
		{name: "a removed camera is gone",
			scene: text(camera(100, "Own"), instance(1, rig, list("m_RemovedComponents", in(rig, 12)))),
			want:  []string{"Own:", "Eye:"}}, // the second is the prefab's own, since no scene draws it
		{name: "a removed object takes its children",
			scene: text(camera(100, "Own", list("m_Cameras", local(50))), instance(1, rig, list("m_RemovedGameObjects", in(rig, 10))), standIn(20, 50, 1, rig, 22)),
			want:  []string{"Own:", "Eye:"}},
		{name: "an inactive parent switches an instance off",
			scene: text(camera(100, "Own", withPost), gameObject(200, "Off", 0, "m_IsActive: 0"),
				instance(1, rig, "m_TransformParent: "+local(201), overrides(set(rig, 10, "m_Name", "Hidden")))),
			want: []string{"Own: UberPost", "Eye:"}},
		{name: "a camera is added to an instance that has none",
			player: text(gameObject(30, "Head", 0)),
			scene:  text(instance(1, player), standIn(1, 60, 1, player, 30), cameraOn(60, withPost)),
			want:   []string{"Head: UberPost", "Eye:"}},
		{name: "files from before nested prefabs",
			scene: text(object(1001, 1, "m_Modification:\n  m_Modifications: []", "m_ParentPrefab: "+in(rig, 100100000)), camera(100, "Own", "m_Depth: 1", list("m_Cameras", local(50))),
				"--- !u!20 &50 stripped\nCamera:\n  m_PrefabParentObject: "+in(rig, 22)+"\n  m_PrefabInternal: {fileID: 1}\n"),
			want: []string{"Eye:", "Own+Hud: FinalBlit"}},
	} {
		t.Run(tt.name, func(t *testing.T) {
			wantFrames(t, audit(t, files{scenePath: tt.scene, rig: rigText, player: text() + tt.player}), tt.want...)
		})
	}
}

func TestPrefabCyclesEnd(t *testing.T) {
	r := audit(t, files{
		scenePath: text(instance(1, rig)),
		rig:       rigText + instance(2, player),
		player:    text(instance(3, rig), instance(4, player)),
	})
	wantNote(t, r, rig+": contains itself")
	if got := summaries(r); got[0] != "Eye:" || r.Frames[0].Scene != scenePath {
		t.Errorf("frames = %q", got)
	}
}

func TestLoopsOfParentsEnd(t *testing.T) {
	wantFrames(t, audit(t, files{scenePath: text(gameObject(10, "A", 21), gameObject(20, "B", 11), cameraOn(10))}), "A:")
}

func TestPrefabsThatDoubleAtEveryLevelAreCutOff(t *testing.T) {
	name := func(i int) string { return fmt.Sprintf("Assets/%d.prefab", i) }
	const depth = 60
	all := files{scenePath: text(camera(10, "Main"), instance(1, name(0))), name(depth): text(canvas(10, "UI", 0, 0, 0))}
	for i := range depth {
		all[name(i)] = text(instance(1, name(i+1)), instance(2, name(i+1)))
	}
	r := audit(t, all)
	wantFrames(t, r, "Main:")
	wantNote(t, r, "too many prefab instances")
}

func TestAnOverrideCannotClaimAHugeList(t *testing.T) {
	r := audit(t, files{rig: rigText, scenePath: text(instance(1, rig, overrides(set(rig, 13, "m_Cameras.Array.size", "2000000000"))))})
	wantFrames(t, r, "Eye:")
	wantNote(t, r, "m_Cameras.Array.size")
}
