package analyzer

import (
	"crypto/sha256"
	"encoding/hex"
	"strconv"
	"strings"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/hwp"
)

// fingerprint hashes every address and its text. Gaps are byte offsets into
// that text, so a plan is good for exactly the documents that hash alike.
func fingerprint(places []hwp.Place) string {
	hash := sha256.New()
	for _, place := range places {
		hash.Write([]byte(place.Address() + "\x00" + place.Text() + "\x00"))
	}
	return hex.EncodeToString(hash.Sum(nil)[:12])
}

// summarise describes the tables, and grades the document.
func (r *reader) summarise(analysis *form.Analysis, doc *hwp.Document, detailed bool) {
	blanksAt := map[string][]*form.Blank{}
	for i := range analysis.Blanks {
		blank := &analysis.Blanks[i]
		blanksAt[blank.At] = append(blanksAt[blank.At], blank)
	}
	inputs, irregular := 0, 0
	for i, table := range doc.Tables() {
		summary := &analysis.Tables[i]
		summary.Number, summary.Page, summary.Rows, summary.Cols = i, table.Page(), table.Rows(), table.Cols()
		summary.Type, summary.Layout = form.TableText, form.LayoutOnly
		if g := r.grids[table]; g != nil {
			g.summarise(summary, blanksAt, detailed)
		}
		if summary.Type == form.TableInput {
			inputs++
		}
		if summary.Irregular {
			irregular++
		}
	}
	switch {
	case inputs >= 5 || irregular > 1 || len(analysis.Forms) > 3:
		analysis.Complexity = form.Complex
	case inputs > 1 || irregular > 0 || len(analysis.Blanks) > 60:
		analysis.Complexity = form.Moderate
	default:
		analysis.Complexity = form.Simple
	}
}

func (g *grid) summarise(summary *form.Table, blanksAt map[string][]*form.Blank, detailed bool) {
	layouts := map[form.Layout]int{}
	open := 0
	summary.Cells = len(g.cells)
	for _, c := range g.cells {
		blanks := blanksAt[c.Address()]
		for _, blank := range blanks {
			layouts[layoutOf(blank)]++
			if blank.OffLimits == "" {
				open++
			}
		}
		summary.Blanks += len(blanks)
		if c.RowSpan() > 1 || c.ColSpan() > 1 {
			summary.MergedCells++
			if detailed {
				_, master, _ := strings.Cut(c.Address(), ":")
				summary.Merged = append(summary.Merged, form.Merge{Range: master + ":" + cellName(c.lastRow(), c.lastCol()), Master: master})
			}
		}
		if detailed && len(blanks) > 0 {
			summary.DataCells = append(summary.DataCells, c.Address())
		} else if detailed && c.is(roleLabel) {
			summary.LabelCells = append(summary.LabelCells, c.Address())
		}
	}
	for _, layout := range []form.Layout{form.LayoutPairs, form.LayoutRows, form.LayoutMatrix} {
		if layouts[layout] > layouts[summary.Layout] {
			summary.Layout = layout
		}
	}
	const graphPaperColumns = 30
	summary.Irregular = summary.Blanks > 0 && (len(layouts) > 1 || summary.Cols >= graphPaperColumns)
	if open > 0 {
		summary.Type = form.TableInput
	} else if summary.Blanks > 0 {
		summary.Type = form.TableOffice
	}
}

func layoutOf(blank *form.Blank) form.Layout {
	switch {
	case blank.Row == nil:
		return form.LayoutPairs
	case len(blank.RowHeaders) > 0 && !blank.Row.Total:
		return form.LayoutMatrix
	}
	return form.LayoutRows
}

// cellName spells a position counted from 0 as A1 does.
func cellName(row, col int) string {
	letters := ""
	for col++; col > 0; col = (col - 1) / 26 {
		letters = string(rune('A'+(col-1)%26)) + letters
	}
	return letters + strconv.Itoa(row+1)
}
