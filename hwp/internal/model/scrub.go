package model

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
	"image/gif"
	"image/jpeg"
	"image/png"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/image/bmp"
)

// A Trace is something that a file holds besides its paragraphs. Package hwp
// documents it.
type Trace struct {
	Kind       TraceKind
	Part, Text string
	Image      []byte
}

// TraceKind tells traces apart.
type TraceKind int

// The kinds of trace.
const (
	TraceText TraceKind = iota
	TracePreview
	TracePicture
	TraceOpaque
)

// maxScrubbed bounds the bytes inflated for a scrub, which reads pictures too.
const maxScrubbed = 8 * MaxInflated

// ShortestTrace is the fewest characters that could hold a value: a short name.
const ShortestTrace = 2

// A Scrubber shows traces to a visitor, and hides what it asks to. Characters are
// overwritten one for one, so no length or offset in a file changes.
type Scrubber struct {
	Preview string // the preview text to write

	visit    func(*Trace)
	inflated int
}

// NewScrubber returns a Scrubber for one file.
func NewScrubber(preview string, visit func(*Trace)) *Scrubber {
	return &Scrubber{Preview: preview, visit: visit}
}

// Spend accounts for a part of n bytes.
func (s *Scrubber) Spend(n int) error {
	if s.inflated += n; s.inflated > maxScrubbed {
		return Errorf(TooLarge, "its content exceeds %d MiB", maxScrubbed>>20)
	}
	return nil
}

// Text shows a text and hides characters in it. It reports whether it hid any.
func (s *Scrubber) Text(kind TraceKind, part string, text []rune) (changed bool) {
	if len(text) < ShortestTrace {
		return false
	}
	t := Trace{Kind: kind, Part: part, Text: string(text)}
	if kind == TraceText && strings.Contains(t.Text, stringItem) {
		return s.items(part, text)
	}
	s.visit(&t)
	for i, r := range []rune(t.Text) {
		if r == '*' && i < len(text) && text[i] != r {
			text[i], changed = r, true
		}
	}
	return changed
}

const stringItem = ":wstring:"

// items shows only the values in a field's command or a form object, such as
// "Direction:wstring:3:안건명 ", since their keys and lengths must stay.
func (s *Scrubber) items(part string, text []rune) (changed bool) {
	for rest := string(text); ; {
		head, tail, found := strings.Cut(rest, stringItem)
		digits, value, _ := strings.Cut(tail, ":")
		if !found {
			return changed
		}
		text = text[utf8.RuneCountInString(rest[:len(head)+len(stringItem)+len(tail)-len(value)]):]
		units, err := strconv.Atoi(digits)
		end := 0
		for ; end < len(text) && (units > 0 || err != nil); end++ {
			_, size := utf8.DecodeRuneInString(value)
			units, value = units-utf16.RuneLen(text[end]), value[size:]
		}
		// As opaque text it is not parsed again, so this cannot recurse.
		kind := TraceText
		if strings.Contains(string(text[:end]), stringItem) {
			kind = TraceOpaque
		}
		changed = s.Text(kind, part, text[:end]) || changed
		text, rest = text[end:], value
	}
}

// Units is Text for UTF-16, in place.
func (s *Scrubber) Units(kind TraceKind, part string, data []byte) bool {
	units := make([]uint16, len(data)/2)
	for i := range units {
		units[i] = binary.LittleEndian.Uint16(data[2*i:])
	}
	text := utf16.Decode(units)
	if !s.Text(kind, part, text) {
		return false
	}
	at := 0
	for i, was := range utf16.Decode(units) {
		for range utf16.RuneLen(was) {
			if text[i] != was {
				binary.LittleEndian.PutUint16(data[at:], '*')
			}
			at += 2
		}
	}
	return true
}

// Strings shows each stretch of data that looks like text, in UTF-16 or UTF-8,
// and hides characters in place.
func (s *Scrubber) Strings(kind TraceKind, part string, data []byte) (changed bool) {
	for alignment := range 2 {
		for start := alignment; start < len(data); start += 2 {
			end := start
			for end+1 < len(data) && isText(rune(binary.LittleEndian.Uint16(data[end:]))) {
				end += 2
			}
			if end-start >= 2*ShortestTrace {
				changed = s.Units(kind, part, data[start:end]) || changed
			}
			start = end
		}
	}
	for run := range bytes.FieldsFuncSeq(data, func(r rune) bool { return !isText(r) }) {
		if len(run) < len("이름") {
			continue
		}
		if text := bytes.Runes(run); s.Text(kind, part, text) {
			changed = true
			at := 0
			for i, was := range bytes.Runes(run) {
				if size := utf8.RuneLen(was); text[i] != was {
					at += copy(run[at:], "****"[:size])
				} else {
					at += size
				}
			}
		}
	}
	return changed
}

func isText(r rune) bool {
	if r < utf8.RuneSelf {
		return r >= ' ' && r <= '~' || r == '\t' || r == '\r' || r == '\n'
	}
	const dashes, fullWidth = 0x2010, 0xFF01
	return r >= dashes && r <= dashes+5 || r >= fullWidth && r <= fullWidth+93 || unicode.Is(unicode.Hangul, r)
}

// Other shows a part that the codec does not read: a picture, or else opaque. It
// returns the part's new content, or nil if that has not changed.
func (s *Scrubber) Other(part string, data []byte) []byte {
	if IsPicture(data) {
		t := Trace{Kind: TracePicture, Part: part, Image: data}
		if s.visit(&t); t.Image == nil {
			return BlankPicture(data)
		}
		return nil
	}
	if len(data) > 0 {
		s.visit(&Trace{Kind: TraceOpaque, Part: part})
	}
	if data = bytes.Clone(data); s.Strings(TraceOpaque, part, data) {
		return data
	}
	return nil
}

// IsPicture reports whether data is in a format that BlankPicture can write.
func IsPicture(data []byte) bool { return pictureFormat(data) != "" }

func pictureFormat(data []byte) string {
	for _, magic := range [...]string{"\x89PNG", "\xFF\xD8\xFF", "GIF8", "BM"} {
		if bytes.HasPrefix(data, []byte(magic)) {
			return magic
		}
	}
	return ""
}

// BlankPicture returns a small grey picture in the format of another, or a PNG.
func BlankPicture(like []byte) []byte {
	blank := image.NewPaletted(image.Rect(0, 0, 16, 16), color.Palette{color.Gray{Y: 0xDD}, color.White})
	var file bytes.Buffer
	// Writing so plain a picture to memory cannot fail.
	switch pictureFormat(like) {
	case "\xFF\xD8\xFF":
		_ = jpeg.Encode(&file, blank, nil)
	case "GIF8":
		_ = gif.Encode(&file, blank, nil)
	case "BM":
		_ = bmp.Encode(&file, blank)
	default:
		_ = png.Encode(&file, blank)
	}
	return file.Bytes()
}

// Sources returns the Source of every paragraph in the section.
func (s *Section) Sources() map[int]bool {
	sources := map[int]bool{}
	s.Body.addSources(sources)
	return sources
}

func (l *List) addSources(sources map[int]bool) {
	for _, p := range l.Paragraphs {
		sources[p.Source] = true
		for _, extra := range p.Extra {
			extra.addSources(sources)
		}
		for c := range p.Controls() {
			for _, inner := range c.Lists {
				inner.addSources(sources)
			}
			if c.Table != nil {
				for _, cell := range c.Table.Cells {
					cell.List.addSources(sources)
				}
			}
		}
	}
}
