package hwp_test

import (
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

func textAndLooks(d *hwp.Document) string {
	var all strings.Builder
	for _, p := range d.Paragraphs() {
		fmt.Fprintln(&all, p.Text(), p.ShapeAt(0))
	}
	return all.String()
}
