package main

// The body refers to shapes and fills by their position in header.xml.

type charID int

const (
	body charID = iota
	bold
	small
	note
	guide
	large
	heading
	addressee
	title
)

type charShape struct {
	Size         int // in hundredths of a point
	Color        string
	Bold, Italic bool
}

const black, navy = "#000000", "#1F3864"

var charShapes = []charShape{
	body:      {Size: 1000, Color: black},
	bold:      {Size: 1000, Color: black, Bold: true},
	small:     {Size: 850, Color: black},
	note:      {Size: 800, Color: "#7F7F7F"},
	guide:     {Size: 1000, Color: "#FF0000", Italic: true},
	large:     {Size: 1100, Color: black},
	heading:   {Size: 1100, Color: navy, Bold: true},
	addressee: {Size: 1500, Color: black, Bold: true},
	title:     {Size: 2000, Color: navy, Bold: true},
}

type paraID int

const (
	left paraID = iota
	centre
	right
	titleLine
	headingLine
	closingLeft
	closingCentre
	closingRight
)

type paraShape struct {
	Align  string
	Before int // space above
}

var paraShapes = []paraShape{
	left:          {Align: "LEFT"},
	centre:        {Align: "CENTER"},
	right:         {Align: "RIGHT"},
	titleLine:     {Align: "CENTER", Before: 1400},
	headingLine:   {Align: "LEFT", Before: 850},
	closingLeft:   {Align: "LEFT", Before: 1100},
	closingCentre: {Align: "CENTER", Before: 1100},
	closingRight:  {Align: "RIGHT", Before: 1100},
}

// Doubled returns the shape in the units that readers of older versions expect.
func (s paraShape) Doubled() paraShape {
	return paraShape{Align: s.Align, Before: 2 * s.Before}
}

type fillID int

// Unlike shapes, fills count from 1.
const (
	borderless fillID = iota + 1
	ruled
	lightShade
	darkShade
)

type fill struct {
	Line, Shade string
}

var fills = map[fillID]fill{
	borderless: {Line: "NONE"},
	ruled:      {Line: "SOLID"},
	lightShade: {Line: "SOLID", Shade: "#EEF2F8"},
	darkShade:  {Line: "SOLID", Shade: "#D9E2F1"},
}
