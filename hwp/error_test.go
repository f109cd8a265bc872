package hwp_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/seogi/seogi/hwp"
	"github.com/seogi/seogi/hwp/internal/cfb"
)

// hwpxWith builds a package with one entry added or replaced.
func hwpxWith(name, content string) []byte {
	entries := hwpxEntries(para{"text"})
	entries[name] = content
	return zipOf(entries)
}

func TestUnreadableFilesAreNamed(t *testing.T) {
	const section = "Contents/section0.xml"
	binary, packaged := build(hwp.HWP, para{"text"}), build(hwp.HWPX, para{"text"})
	deep := para{"text"}
	for range 40 {
		deep = para{oneCell(cell{paras: []para{deep}})}
	}
	huge := table{rows: 2000, cols: 60000, cells: []cell{{paras: []para{{}}}}}
	for _, test := range []struct {
		name string
		data []byte
		want hwp.Problem
		says string
	}{
		{"empty", nil, hwp.Empty, "empty"},
		{"start of a signature", binary[:5], hwp.Truncated, "download"},
		{"half an HWP", binary[:len(binary)/2], hwp.Truncated, "cut short"},
		{"half an HWPX", packaged[:len(packaged)/2], hwp.Truncated, "cut short"},
		{"HWP with a password", buildHWP(passwordFlag, para{}), hwp.Password, "remove the password"},
		{"HWPX with a password", hwpxWith("META-INF/manifest.xml", "<m><encryption-data/></m>"), hwp.Password, "password"},
		{"DRM flag", buildHWP(drmFlag, para{}), hwp.DRM, "DRM"},
		{"DRM wrapper", []byte("\x9B DRMONE ..."), hwp.DRM, "Fasoo"},
		{"HWP 3", []byte("HWP Document File V3.00 \x1A"), hwp.HWP3, "HWP 3"},
		{"HWPML", []byte("\uFEFF<?xml version=\"1.0\"?><HWPML>"), hwp.HWPML, "HWPML"},
		{"PDF", []byte("%PDF-1.7"), hwp.PDF, "PDF"},
		{"DOCX", zipOf(map[string]string{"word/document.xml": ""}), hwp.DOCX, "Word"},
		{"XLSX", zipOf(map[string]string{"xl/workbook.xml": ""}), hwp.OtherOffice, "Excel"},
		{"DOC", cfb.Write(&cfb.Entry{Children: []*cfb.Entry{{Name: "WordDocument"}}}), hwp.OtherOffice, "Word 97"},
		{"web page", []byte("<!DOCTYPE html>"), hwp.Unknown, "web page"},
		{"other zip", zipOf(map[string]string{"form.hwp": ""}), hwp.Unknown, "zip archive"},
		{"bad deflate", buildHWP(compressedFlag, para{}), hwp.Damaged, "DocInfo"},
		{"bad XML", hwpxWith(section, "<sec><p></sec>"), hwp.Damaged, "section0.xml"},
		{"entity definitions", hwpxWith(section, `<!DOCTYPE a [<!ENTITY b "c">]><sec/>`), hwp.Damaged, "document type"},
		{"deep HWP", build(hwp.HWP, deep), hwp.TooLarge, "nested"},
		{"deep HWPX", build(hwp.HWPX, deep), hwp.TooLarge, "nested"},
		{"huge HWP grid", build(hwp.HWP, para{huge}), hwp.TooLarge, "parts"},
		{"huge HWPX grid", build(hwp.HWPX, para{huge}), hwp.TooLarge, "parts"},
	} {
		t.Run(test.name, func(t *testing.T) {
			_, err := hwp.Parse(test.data)
			if problem(err) != test.want || !strings.Contains(err.Error(), test.says) {
				t.Errorf("error = %v, want problem %d and %q", err, test.want, test.says)
			}
		})
	}
}

func TestLockedDocumentsRefuseEveryEdit(t *testing.T) {
	body := append(clickHere("f", "guide"), box{}, grid(1, "a"))
	tracked := hwpxEntries(body)
	tracked["Contents/header.xml"] = strings.Replace(hwpxHeader, "</hh:refList>", "<hh:trackChanges><hh:trackChange/></hh:trackChanges></hh:refList>", 1)
	for name, test := range map[string]struct {
		data []byte
		want hwp.Problem
	}{
		"signed":       {buildHWP(signedFlag, body), hwp.Signed},
		"tracked HWP":  {buildHWP(trackedFlag, body), hwp.TrackedChanges},
		"tracked HWPX": {zipOf(tracked), hwp.TrackedChanges},
	} {
		t.Run(name, func(t *testing.T) {
			d := parse(t, test.data)
			p, table := d.Paragraphs()[0], d.Tables()[0]
			for _, err := range []error{
				d.Editable(), p.Replace(0, 0, "x"), d.Fields()[0].Fill("x"), p.Boxes()[0].Set(true),
				table.At(0, 0).SetText("x"), table.CloneRow(0, 1), table.SetSplits(),
			} {
				equal(t, "problem", problem(err), test.want)
			}
			equal(t, "unchanged", bytes.Equal(bytesOf(t, d), test.data), true)
		})
	}
}
