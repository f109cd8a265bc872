package hwp5

import (
	"bytes"
	"errors"
	"strings"

	"github.com/seogi/seogi/hwp/internal/cfb"
	"github.com/seogi/seogi/hwp/internal/deflate"
	"github.com/seogi/seogi/hwp/internal/model"
)

const (
	tagChartData   = 95
	tagTrackAuthor = 97
)

type scrubber struct {
	*model.Scrubber
	file *File
	// read has the paragraphs that the model holds, by the name of their stream in lower case.
	read map[string]map[int]bool
}

// Scrub implements [model.Codec].
func (f *File) Scrub(visitor *model.Scrubber) ([]byte, error) {
	s := scrubber{visitor, f, map[string]map[int]bool{}}
	for i, section := range f.Document.Sections {
		s.read[strings.ToLower(f.sections[i].name)] = section.Sources()
	}
	root := f.root.Clone()
	if err := s.storage("", root); err != nil {
		return nil, err
	}
	return cfb.Write(root), nil
}

func (s scrubber) storage(prefix string, storage *cfb.Entry) error {
	for _, entry := range storage.Children {
		var err error
		if name := prefix + strings.TrimPrefix(entry.Name, "\x05"); entry.Storage {
			err = s.storage(name+"/", entry)
		} else {
			entry.Data, err = s.stream(name, entry.Data)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// stream returns the new content of a stream.
func (s scrubber) stream(name string, stored []byte) ([]byte, error) {
	folder, _, _ := strings.Cut(strings.ToLower(name), "/")
	switch {
	case folder == "fileheader":
		return stored, nil
	case folder == "prvimage" && len(stored) > 0:
		return model.BlankPicture(stored), nil
	case folder == "prvtext":
		s.Units(model.TracePreview, name, bytes.Clone(stored))
		return appendUnits(nil, s.Preview), nil
	case s.file.flags&flagDistribution != 0 && (folder == "viewtext" || folder == "scripts"):
		if plain, err := unscramble(stored); err == nil { // such a file is shown, and never written
			stored = plain
		}
	}
	data, packed, err := s.unpack(name, stored)
	if err != nil {
		return nil, err
	}
	changed := false
	switch folder {
	case "hwpsummaryinformation", "docoptions", "scripts", "xmltemplate", "bibliography":
		changed = s.Strings(model.TraceText, name, data)
	case "docinfo", "bodytext", "viewtext":
		if records, err := parseStream(name, data, new(model.Budget)); err == nil {
			changed = s.records(records)
			break
		}
		fallthrough
	default:
		data = s.Other(name, data)
		changed = data != nil
	}
	switch {
	case !changed:
		return stored, nil
	case packed:
		return packStream(data, deflate.Pack)
	}
	return data, nil
}

// unpack returns a copy of a stream's content. Whether a stream is deflated is
// recorded in several places, and not always truly, so it tries.
func (s scrubber) unpack(name string, stored []byte) (data []byte, packed bool, err error) {
	if !model.IsPicture(stored) {
		data, err = deflate.Unpack(name, stored, 0, new(model.Budget))
		if e, ok := errors.AsType[*model.Error](err); ok && e.Problem == model.TooLarge {
			return nil, false, err
		}
		// A few plain bytes may happen to be a whole, tiny deflate stream.
		if err == nil && len(data) >= len(stored)/2-16 {
			return data, true, s.Spend(len(data))
		}
	}
	return bytes.Clone(stored), false, nil
}

func (s scrubber) records(in *stream) (changed bool) {
	read, paragraph := s.read[strings.ToLower(in.name)], model.NoSource
	for i := range in.records {
		body, hid := in.body(i), false
		switch in.tag(i) {
		case tagParaHeader:
			paragraph = i
		case tagParaCharShape, tagParaLineSeg, tagParaRangeTag, tagCharShape, tagParaShape, tagBorderFill, tagFaceName, tagTable:
		case tagParaText:
			hid = !read[paragraph] && s.paragraph(in.name, body)
		case tagTrackAuthor, tagChartData:
			hid = s.Strings(model.TraceText, in.name, body)
		case tagCtrlHeader:
			if body.id()[0] == '%' {
				body = body[min(fieldCommand, len(body)):]
			}
			fallthrough
		default:
			hid = s.counted(in.name, body)
		}
		changed = changed || hid
	}
	return changed
}

// counted shows each string that has its length before it. Looking for that
// shape finds them in records of every kind and version.
func (s scrubber) counted(part string, body payload) (changed bool) {
	for at := 0; at < len(body); at++ {
		units := body.u16(at)
		end := at + 2 + 2*units
		if units < model.ShortestTrace || end > len(body) {
			continue
		}
		next := at + 2
		for next < end && isCharacter(body.u16(next)) {
			next += 2
		}
		if next == end {
			changed = s.Units(model.TraceText, part, body[at+2:end]) || changed
		}
		const chance, long = 3, 512
		switch {
		case next == end && units > chance: // a shorter one may be numbers, and overlap a real one
			at = end - 1
		case next-at > long: // or it would be walked again from each of its bytes
			at = next - 4
		}
	}
	return changed
}

func isCharacter(unit int) bool {
	return unit >= firstCharacter && unit != 0xFFFF || unit == '\t' || unit == '\r' || unit == '\n'
}

// paragraph shows a PARA_TEXT without its controls, which may stand within a value.
func (s scrubber) paragraph(part string, body payload) bool {
	var text []byte
	var offsets []int
	for at := 0; at+1 < len(body); at += 2 * codeUnits(body.u16(at)) {
		switch code := body.u16(at); {
		case code >= firstCharacter:
			text = le.AppendUint16(text, uint16(code))
		case code == codeHyphen:
			text = le.AppendUint16(text, '-')
		case code == codeTab, codeUnits(code) == 1:
			text = le.AppendUint16(text, ' ')
		default:
			continue
		}
		offsets = append(offsets, at)
	}
	if !s.Units(model.TraceText, part, text) {
		return false
	}
	for i, at := range offsets {
		if body.u16(at) >= firstCharacter {
			copy(body[at:], text[2*i:2*i+2])
		}
	}
	return true
}
