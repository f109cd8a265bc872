// Package hwpx reads and writes HWPX: XML parts in a zip archive.
package hwpx

import (
	"archive/zip"
	"bytes"
	"cmp"
	"errors"
	"hash/crc32"
	"slices"
	"strings"

	"github.com/seogi/seogi/hwp/internal/deflate"
	"github.com/seogi/seogi/hwp/internal/memo"
	"github.com/seogi/seogi/hwp/internal/model"
	"github.com/seogi/seogi/hwp/internal/xmltree"
	"github.com/seogi/seogi/internal/zipped"
)

// The entries of a package that are known by name.
const (
	mimetypeName  = "mimetype"
	headerName    = "Contents/header.xml"
	contentName   = "Contents/content.hpf"
	relationsName = "META-INF/container.rdf"
	manifestName  = "META-INF/manifest.xml"
	previewName   = "Preview/PrvText.txt"
	sectionPrefix = "Contents/section"

	mimetype = "application/hwp+zip"
)

// A File is an HWPX package that has been read.
type File struct {
	Document *model.Document

	data     []byte
	archive  *zip.Reader
	entries  map[string]*zip.File
	header   part // has no tree if the package lacks it
	sections []part
	budget   model.Budget
	known    *memo.Memo
}

// A part is a parsed entry. An element's index is its Source in the model.
type part struct {
	name   string
	tree   *xmltree.Tree
	styles model.Styles // of the header
}

// Read parses a zip archive as HWPX and keeps data. Its errors are of type
// *model.Error. The memo may be nil.
func Read(data []byte, known *memo.Memo) (*File, error) {
	archive, err := zipped.Open(data)
	if errors.Is(err, zipped.ErrTooMany) {
		return nil, model.Errorf(model.TooLarge, "%v", err)
	} else if err != nil {
		if !endsInDirectory(data) {
			return nil, model.Errorf(model.Truncated, "the zip directory is missing")
		}
		return nil, model.Errorf(model.Damaged, "%v", err)
	}
	f := &File{
		Document: &model.Document{Styles: model.NewStyles()},
		data:     data, known: known, archive: archive, entries: map[string]*zip.File{},
	}
	stored := uint64(0)
	for _, entry := range archive.File {
		f.entries[entryName(entry)] = entry
		// Entries that overlap would multiply when they are copied.
		if stored += min(entry.CompressedSize64, uint64(len(data))+1); stored > uint64(len(data)) {
			return nil, model.Errorf(model.Damaged, "the zip entries claim more bytes than the file has")
		}
	}
	for _, step := range []func() error{f.checkKind, f.checkProtection, f.readHeader, f.readSections} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	return f, nil
}

// For implements [model.Codec].
func (f *File) For(clone *model.Document) model.Codec {
	other := *f
	other.Document = clone
	return &other
}

func endsInDirectory(data []byte) bool {
	const recordSize = 22
	at := bytes.LastIndex(data, []byte("PK\x05\x06"))
	return at >= 0 && at+recordSize <= len(data)
}

// entryName undoes the backslashes that some tools write.
func entryName(entry *zip.File) string { return strings.ReplaceAll(entry.Name, `\`, "/") }

// checkKind refuses other zip archives, by name where it can.
func (f *File) checkKind() error {
	has := func(name string) bool { return f.entries[name] != nil }
	switch {
	case has(sectionPrefix + "0.xml"):
		return nil
	case has("word/document.xml"):
		return &model.Error{Problem: model.DOCX}
	case has("xl/workbook.xml"):
		return model.Errorf(model.OtherOffice, "Excel")
	case has("ppt/presentation.xml"):
		return model.Errorf(model.OtherOffice, "PowerPoint")
	case has(mimetypeName):
		declared, err := f.read(mimetypeName)
		if err != nil || string(bytes.TrimSpace(declared)) == mimetype {
			return err
		}
		if bytes.Contains(declared, []byte("opendocument")) {
			return model.Errorf(model.OtherOffice, "OpenDocument")
		}
	}
	return model.Errorf(model.Unknown, "a zip archive")
}

func (f *File) checkProtection() error {
	for name, entry := range f.entries {
		if encrypted := entry.Flags&1 != 0; encrypted {
			return &model.Error{Problem: model.Password}
		}
		if strings.HasPrefix(name, "META-INF/") && strings.Contains(strings.ToLower(name), "signature") {
			f.Document.Lock = &model.Error{Problem: model.Signed}
		}
	}
	if f.entries[manifestName] == nil {
		return nil
	}
	encrypted, err := remember(f, manifestName, func() (bool, error) {
		manifest, err := f.read(manifestName)
		return bytes.Contains(manifest, []byte("encryption-data")), err
	})
	if err == nil && encrypted {
		return &model.Error{Problem: model.Password}
	}
	return err
}

func (f *File) readHeader() (err error) {
	if f.entries[headerName] == nil {
		return nil
	}
	if f.header, err = f.parse(headerName); err != nil {
		return err
	}
	f.Document.Styles = f.header.styles
	if f.header.tree.Root().Child("refList").Child("trackChanges").HasChildren() {
		f.Document.Lock = &model.Error{Problem: model.TrackedChanges}
	}
	return nil
}

func (f *File) readSections() error {
	names := f.sectionNames()
	if len(names) == 0 {
		return model.Errorf(model.Damaged, "the package has no section")
	}
	for _, name := range names {
		section, err := f.parse(name)
		if err != nil {
			return err
		}
		f.sections = append(f.sections, section)
		body := f.Document.NewSection().Body
		r := reader{doc: f.Document, budget: &f.budget, fields: map[string]*model.Field{}}
		if err := r.list(body, section.tree.Root(), false); err != nil {
			return err
		}
		if len(body.Paragraphs) == 0 {
			return model.Errorf(model.Damaged, "%s has no paragraph", name)
		}
	}
	return nil
}

// sectionNames returns the sections in the order of the package's spine, and
// those that it does not list by their numbers.
func (f *File) sectionNames() []string {
	var names []string
	for name := range f.entries {
		number, prefixed := strings.CutPrefix(name, sectionPrefix)
		number, suffixed := strings.CutSuffix(number, ".xml")
		if prefixed && suffixed && number != "" && strings.Trim(number, "0123456789") == "" {
			names = append(names, name)
		}
	}
	if len(names) < 2 {
		return names
	}
	ranks := f.spine()
	slices.SortFunc(names, func(a, b string) int {
		return cmp.Or(cmp.Compare(ranks[a], ranks[b]), cmp.Compare(len(a), len(b)), cmp.Compare(a, b))
	})
	return names
}

// spine ranks the entries that the spine lists with rising negative numbers.
// Without a readable spine it ranks none.
func (f *File) spine() map[string]int {
	content, err := f.parse(contentName)
	if err != nil {
		return nil
	}
	hrefs, ranks := map[string]string{}, map[string]int{}
	for item := range content.tree.Root().All("item") {
		hrefs[item.Attr("id")] = item.Attr("href")
	}
	for ref := range content.tree.Root().All("itemref") {
		ranks[hrefs[ref.Attr("idref")]] = ref.Index() - content.tree.Len()
	}
	return ranks
}

func (f *File) parse(name string) (part, error) {
	return remember(f, name, func() (part, error) { return f.parseAnew(name) })
}

// remember returns what read makes of an entry, from the memo if it is there.
func remember[T any](f *File, name string, read func() (T, error)) (none T, _ error) {
	entry := f.entries[name]
	if entry == nil {
		return none, model.Errorf(model.Damaged, "%s is missing", name)
	}
	stored, err := f.raw(entry)
	if err != nil {
		return none, err
	}
	settings := uint64(entry.Method)<<32 | uint64(entry.CRC32)
	return memo.Read(f.known, memo.Part{Name: name, Stored: stored, Settings: settings, Recurs: name == headerName}, &f.budget, read)
}

func (f *File) parseAnew(name string) (part, error) {
	data, err := f.read(name)
	if err != nil {
		return part{}, err
	}
	tree, err := xmltree.Parse(data, f.budget.PartsLeft())
	if errors.Is(err, xmltree.ErrTooLarge) {
		return part{}, model.Errorf(model.TooLarge, "%s: %v", name, err)
	} else if err != nil {
		return part{}, model.Errorf(model.Damaged, "%s: %v", name, err)
	}
	p := part{name: name, tree: tree}
	if name == headerName {
		p.styles = model.NewStyles()
		readStyles(tree.Root().Child("refList"), &p.styles)
	}
	return p, f.budget.SpendParts(tree.Len())
}

// read returns the content of an entry, checked against its checksum.
func (f *File) read(name string) ([]byte, error) {
	entry := f.entries[name]
	if entry == nil {
		return nil, model.Errorf(model.Damaged, "%s is missing", name)
	}
	data, err := f.raw(entry)
	if err != nil {
		return nil, err
	}
	switch entry.Method {
	case zip.Store:
		err = f.budget.SpendBytes(len(data))
	case zip.Deflate:
		data, err = deflate.Unpack(name, data, int(min(entry.UncompressedSize64, model.MaxInflated)), &f.budget)
	default:
		err = model.Errorf(model.Damaged, "%s: unknown compression method %d", name, entry.Method)
	}
	if err == nil && crc32.ChecksumIEEE(data) != entry.CRC32 {
		err = model.Errorf(model.Damaged, "%s: the checksum is wrong", name)
	}
	return data, err
}

// raw returns an entry as it is stored.
func (f *File) raw(entry *zip.File) ([]byte, error) {
	start, err := entry.DataOffset()
	if err != nil || start < 0 || start > int64(len(f.data)) || entry.CompressedSize64 > uint64(int64(len(f.data))-start) {
		return nil, model.Errorf(model.Damaged, "%s is not where the zip directory says", entry.Name)
	}
	return f.data[start:][:entry.CompressedSize64], nil
}
