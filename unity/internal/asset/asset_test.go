package asset

import (
	"cmp"
	"errors"
	"strings"
	"testing"
)

const sample = `%YAML 1.1
%TAG !u! tag:unity3d.com,2011:
--- !u!114 &-7551554940414059620
MonoBehaviour:
  m_Script: {fileID: 11500000, guid: 0000000000000000E000000000000000,
    type: 3}
  m_Name: 
  field of view: 60
  symbols:
    : EMPTY_KEY
    Nintendo Switch: A;B
  plain: a long name that
    wraps
  single: 'it''s: one

    two'
  double: "UI\u76F8\u673A \e[0m \"x\" \uD83D\uDE00"
  none: []
  list:
  - {fileID: 1}
  - target: {fileID: 2}
    value: 
    path: 'm_Cameras.Array.data[0]'
  - - nested
  - 
  last: -1
--- !u!20 &5 stripped
Camera:
  m_PrefabInstance: {fileID: 9}
`

func TestReadsUnitysDialect(t *testing.T) {
	for name, text := range map[string]string{"LF": sample, "CRLF": strings.ReplaceAll(sample, "\n", "\r\n")} {
		t.Run(name, func(t *testing.T) {
			docs, err := Split(text)
			if err != nil || len(docs) != 2 {
				t.Fatalf("Split = %d documents, %v", len(docs), err)
			}
			if d := docs[0]; d.Class != 114 || d.ID != -7551554940414059620 || d.Stripped {
				t.Errorf("first header = %+v", d)
			}
			if d := docs[1]; !d.Stripped || d.Line != 27 || d.Peek("m_PrefabInstance") != (Ref{ID: 9}) {
				t.Errorf("stand-in = %+v", d)
			}
			fields, err := docs[0].Fields()
			if err != nil {
				t.Fatal(err)
			}
			for path, want := range map[string]string{
				"m_Name": "", "field of view": "60", "symbols.": "EMPTY_KEY", "symbols.Nintendo Switch": "A;B",
				"plain": "a long name that wraps", "single": "it's: one\ntwo", "double": "UI相机 \x1b[0m \"x\" 😀", "last": "-1",
			} {
				if got := fields.Get(path); got == nil || got.Text() != want {
					t.Errorf("%s = %q, want %q", path, got.Text(), want)
				}
			}
			script := Ref{11500000, "0000000000000000e000000000000000"}
			if got, peeked := fields.Get("m_Script").Ref(), docs[0].Peek("m_Script"); got != script || peeked != script {
				t.Errorf("m_Script = %v, peeked %v", got, peeked)
			}
			list := fields.Get("list").List()
			if len(list) != 4 || list[1].Get("path").Text() != "m_Cameras.Array.data[0]" || list[2].Items[0].Text() != "nested" {
				t.Errorf("list = %+v", list)
			}
			if line := fields.Get("last").Line; line != 26 {
				t.Errorf("last is on line %d, want 26", line)
			}
		})
	}
}

func TestSplitNamesWhatIsNotATextAsset(t *testing.T) {
	for text, want := range map[string]error{
		"\x00\x00\x00\x16binary":                     ErrBinary,
		"version https://git-lfs.github.com/spec/v1": ErrLFSPointer,
		sample + "<<<<<<< HEAD\n":                    ErrConflict,
		strings.ReplaceAll(sample, "\n  ", "\n\t"):   ErrTabs,
	} {
		if _, err := Split(text); !errors.Is(err, want) {
			t.Errorf("Split(%.20q) = %v, want %v", text, err, want)
		}
	}
}

func TestBrokenObjectsGiveTheLine(t *testing.T) {
	for body, want := range map[string]string{
		"  a: {x: 1\n":                      "expected }",
		"  a: 'open\n":                      "line 3: a quote is never closed",
		"  a: {}\n    b: 2\n":               "line 4: expected",
		"  a: 1\n  no key\n":                "line 4: expected",
		"  a: " + strings.Repeat("[", 1000): "line 3: nested more than",
		"  " + strings.Repeat("- ", 1000):   "line 3: nested more than",
	} {
		docs, err := Split("--- !u!1 &1\nGameObject:\n" + body)
		if err != nil {
			t.Fatal(err)
		}
		if _, err := docs[0].Fields(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20q: error %v, want %q", body, err, want)
		}
	}
}

func FuzzAsset(f *testing.F) {
	f.Add(sample)
	f.Add("--- !u!1 &1\nA:\n  b: [1, {c: \"\\x4\"}, '']\n  'k': -\n")
	f.Fuzz(func(t *testing.T, text string) {
		docs, _ := Split(text)
		lines := cmp.Or(strings.Count(text, "\n"), strings.Count(text, "\r")) + 1 // old Macs end lines with CR alone
		var check func(n *Node)
		check = func(n *Node) {
			if n.Line < 1 || n.Line > lines {
				t.Fatalf("line %d is outside the %d of the file", n.Line, lines)
			}
			for i := range n.Items {
				check(&n.Items[i])
			}
		}
		for i := range docs {
			docs[i].Peek("m_Script")
			if fields, err := docs[i].Fields(); err == nil {
				check(fields)
			}
		}
	})
}
