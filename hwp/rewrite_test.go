package hwp_test

import (
	"bytes"
	"testing"
)

// The writers see only edited sections. These tests send all of every document
// through them.

func TestCorpusSectionsAreRewrittenByteForByte(t *testing.T) {
	t.Parallel()
	for _, path := range editable(t) {
		data, d := load(t, path)
		d.Rewrite(false)
		saved := bytesOf(t, d)
		for n := range d.Sections() {
			if name := sectionName(d.Format(), n); !bytes.Equal(content(t, saved, name), content(t, data, name)) {
				t.Errorf("%s: %s has changed", label(path), name)
			}
		}
	}
}

func TestCorpusParagraphsAreRewrittenWithoutLoss(t *testing.T) {
	t.Parallel()
	for _, path := range editable(t) {
		t.Run(label(path), func(t *testing.T) {
			data, d := load(t, path)
			d.Rewrite(true)
			saved := bytesOf(t, d)
			for n := range d.Sections() {
				name := sectionName(d.Format(), n)
				before, after := inventory(content(t, data, name)), inventory(content(t, saved, name))
				for part, count := range before {
					if after[part] != count {
						t.Errorf("%s: %.80q occurs %d times, want %d", name, part, after[part], count)
					}
				}
			}
		})
	}
}

// inventory counts what rewriting a paragraph must keep: each record but the
// header, shapes and ranges, which may be tidied, or each tag but those of runs
// and lines.
func inventory(section []byte) map[string]int {
	counts := map[string]int{}
	if !bytes.HasPrefix(section, []byte("<")) {
		for _, r := range records(section) {
			if tag := tagOf(r); tag != 66 && tag != 68 && tag != 70 {
				counts[string(r)]++
			}
		}
		return counts
	}
	for tag := range bytes.SplitSeq(section, []byte("<")) {
		tag, _, _ = bytes.Cut(tag, []byte(">"))
		name, _, _ := bytes.Cut(bytes.Trim(tag, "/"), []byte(" "))
		switch string(name) {
		case "hp:run", "hp:t", "hp:ctrl", "hp:linesegarray", "hp:lineseg":
		default:
			counts[string(tag)]++
		}
	}
	return counts
}
