package hwp_test

import (
	"bytes"
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/seogi/seogi/hwp"
)

// Copies are edited at once, each in its own place and look, in a document long
// enough for its start and end to be reused.
func TestTemplateCopiesAreIndependent(t *testing.T) {
	const paragraphs = 300
	for _, format := range []hwp.Format{hwp.HWP, hwp.HWPX} {
		var body []para
		for i := range paragraphs {
			body = append(body, para{fmt.Sprint(i, strings.Repeat(" 가나다라", 8))})
		}
		original := build(format, body...)
		template := parse(t, original).Template()
		var copies sync.WaitGroup
		for _, at := range []int{0, 1, 150, 151, paragraphs - 1} {
			fast, err := template.Copy()
			if err != nil {
				t.Fatal(err)
			}
			plain := parse(t, original)
			copies.Go(func() {
				var got []string
				for _, d := range []*hwp.Document{fast, plain} {
					p := d.Paragraphs()[at]
					look := p.ShapeAt(0)
					look.Size += at + 1
					if err := p.Replace(0, 0, "값", hwp.WithShape(look)); err != nil {
						t.Error(err)
					}
					saved, err := d.Bytes()
					if err != nil {
						t.Error(err)
					}
					for _, read := range []func([]byte) (*hwp.Document, error){hwp.Parse, template.Parse} {
						back, err := read(saved)
						if err != nil {
							t.Error(err)
							return
						}
						got = append(got, textAndLooks(back))
					}
				}
				for i := range got {
					if got[i] != got[2] || strings.Count(got[i], "값") != 1 {
						t.Errorf("%v, paragraph %d: reading %d differs from that without a template", format, at, i)
					}
				}
			})
		}
		copies.Wait()
	}
}

// Each copy is edited in every way, and none may show in the next.
func TestTemplateCopiesEditLikeTheOriginal(t *testing.T) {
	edit := func(d *hwp.Document) []byte {
		for _, field := range d.Fields() {
			ok(t, field.Fill("값"))
		}
		for _, table := range d.Tables() {
			ok(t, table.CloneRow(0, 2))
		}
		for _, place := range d.Places() {
			for _, p := range place.Paragraphs() {
				ok(t, p.Replace(0, 0, "앞"))
				for _, box := range p.Boxes() {
					ok(t, box.Set(!box.Checked()))
				}
			}
		}
		return section(t, d)
	}
	for _, format := range []hwp.Format{hwp.HWP, hwp.HWPX} {
		original := parse(t, build(format, everything()...))
		template, want := original.Template(), edit(original)
		for range 2 {
			d, err := template.Copy()
			ok(t, err)
			equal(t, "the same section", bytes.Equal(edit(d), want), true)
		}
	}
}

func textAndLooks(d *hwp.Document) string {
	var all strings.Builder
	for _, p := range d.Paragraphs() {
		fmt.Fprintln(&all, p.Text(), p.ShapeAt(0))
	}
	return all.String()
}
