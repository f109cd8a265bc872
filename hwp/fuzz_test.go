package hwp_test

import (
	"testing"

	"github.com/seogi/seogi/hwp"
	"github.com/seogi/seogi/hwp/internal/cfb"
)

// exercise checks that data is either refused with a reason, or can be read
// all over, edited, saved and read again.
func exercise(t *testing.T, data []byte) {
	d, err := hwp.Parse(data)
	if err != nil {
		if problem(err) == 0 {
			t.Fatalf("error %v is not a FileError", err)
		}
		return
	}
	describe(d)
	for _, p := range allParagraphs(d) {
		if p.Page() < 1 || p.Page() > d.Pages() || p.Width() <= 0 {
			t.Fatalf("%s is %d wide on page %d of %d", p.Address(), p.Width(), p.Page(), d.Pages())
		}
		for _, o := range p.Objects() {
			for _, figure := range o.Figures {
				if figure.Image != nil {
					figure.Image()
				}
			}
		}
	}
	if d.Editable() != nil {
		return
	}
	newEditor(t, d, uint64(len(data))).everyKind()
	saved, err := d.Bytes()
	if problem(err) == hwp.Damaged { // in a part that only saving has to touch
		return
	}
	ok(t, err)
	describe(parse(t, saved))
}

func FuzzFile(f *testing.F) {
	f.Add(build(hwp.HWP, everything()...))
	f.Add(build(hwp.HWPX, everything()...))
	f.Fuzz(exercise)
}

// The two fuzzers below work inside the containers, whose checksums and sector
// chains would stop most mutations.

func FuzzRecords(f *testing.F) {
	file, err := cfb.Read(build(hwp.HWP, everything()...))
	ok(f, err)
	f.Add(file.Find("DocInfo").Data, file.Find("BodyText/Section0").Data)
	f.Fuzz(func(t *testing.T, docInfo, section []byte) {
		file := file.Clone()
		file.Find("DocInfo").Data, file.Find("BodyText/Section0").Data = docInfo, section
		exercise(t, cfb.Write(file))
	})
}

func FuzzXML(f *testing.F) {
	f.Add(hwpxHeader, hwpxEntries(everything()...)["Contents/section0.xml"])
	f.Fuzz(func(t *testing.T, header, section string) {
		exercise(t, zipOf(map[string]string{"Contents/header.xml": header, "Contents/section0.xml": section}))
	})
}
