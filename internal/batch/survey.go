package batch

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"iter"
	"slices"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/korean"
)

// A Row is one record of a sheet. Package seogi documents its fields.
type Row struct {
	Line int
	Data form.Record
	Err  error
}

// A Survey is what one pass over the rows tells.
type Survey struct {
	Count int
	// Sample has a typical value for every column, which no one row may have.
	Sample form.Record
	// Varying are the keys that have more than one value.
	Varying map[string]bool
	Digest  string
}

// A column gathers the shapes of its first values.
type column struct {
	key    string
	seen   int
	varies bool
	shapes []shapeCount
}

type shapeCount struct {
	shape korean.Shape
	first string
	count int
}

// Look reads all the rows once.
func Look(rows iter.Seq[Row]) Survey {
	var (
		survey  Survey
		columns []*column
	)
	byKey, hash := make(map[string]*column), sha256.New()
	for row := range rows {
		survey.Count++
		fmt.Fprintf(hash, "%d%q", row.Line, row.Data)
		var previous *column
		for _, fact := range row.Data {
			c := byKey[fact.Key]
			if c == nil {
				// Columns keep the sheet's order, whichever row first fills them.
				c = &column{key: fact.Key}
				byKey[fact.Key], columns = c, slices.Insert(columns, slices.Index(columns, previous)+1, c)
			}
			c.note(fact.Value)
			previous = c
		}
	}
	survey.Varying = make(map[string]bool)
	for _, c := range columns {
		survey.Varying[c.key] = c.varies
		survey.Sample = append(survey.Sample, form.Fact{Key: c.key, Value: c.typical()})
	}
	survey.Digest = hex.EncodeToString(hash.Sum(nil)[:digestSize])
	return survey
}

func (c *column) note(value string) {
	const enough = 100
	c.varies = c.varies || c.seen > 0 && value != c.shapes[0].first
	if c.seen++; c.seen > enough {
		return
	}
	shape := korean.ShapeOf(value)
	if i := slices.IndexFunc(c.shapes, func(s shapeCount) bool { return s.shape == shape }); i >= 0 {
		c.shapes[i].count++
	} else {
		c.shapes = append(c.shapes, shapeCount{shape, value, 1})
	}
}

// typical returns the first value of the commonest shape, so that a 미정 in the
// first row does not hide that a column holds dates.
func (c *column) typical() string {
	return slices.MaxFunc(c.shapes, func(a, b shapeCount) int { return a.count - b.count }).first
}

const digestSize = 12

// Digest returns a short fingerprint of data.
func Digest(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:digestSize])
}
