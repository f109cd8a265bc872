package source

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/korean"

	"github.com/seogi/seogi/internal/lazy"
	"github.com/seogi/seogi/internal/zipped"
)

const (
	zipMagic      = "PK\x03\x04"
	compoundMagic = "\xd0\xcf\x11\xe0"
)

// load parses data by what it holds, since extensions often lie.
func load(name string, data []byte, limit budget) (content, error) {
	extension := strings.ToLower(filepath.Ext(name))
	stem := stemOf(name)
	switch {
	case IsDocument(data):
		return nil, &Error{problem: document}
	case hasMagic(data, zipMagic):
		return loadArchive(stem, data, limit.workbook)
	case hasMagic(data, compoundMagic) && hasStream(data, "EncryptedPackage"):
		return nil, &Error{problem: lockedWorkbook}
	case hasMagic(data, compoundMagic) && (hasStream(data, "Workbook") || hasStream(data, "Book")):
		return nil, &Error{problem: oldWorkbook.with("Excel 97-2003 (.xls)")}
	case hasMagic(data, compoundMagic, "%PDF-", "\x89PNG", "\xff\xd8\xff", `{\rtf`):
		return nil, &Error{problem: otherFormat}
	case len(data) > limit.text:
		return nil, errTooLarge(limit.text)
	}
	text, err := decode(data)
	switch {
	case err != nil && strings.HasPrefix(extension, ".xls"):
		return nil, &Error{problem: damagedWorkbook}
	case err != nil:
		return nil, err
	}
	return loadText(stem, extension, unfence(text))
}

// stemOf returns a file's name as a key. One that was unzipped from a Korean
// Windows archive, or uploaded by an old program, may be in CP949.
func stemOf(name string) string {
	stem := strings.TrimSuffix(filepath.Base(name), filepath.Ext(name))
	if !utf8.ValidString(stem) {
		stem, _ = korean.EUCKR.NewDecoder().String(stem) // it replaces what it cannot read
	}
	return tidyName(stem)
}

// IsDocument reports whether data is an HWP or HWPX document.
func IsDocument(data []byte) bool {
	const signature = "HWP Document File"
	if hasMagic(data, zipMagic) {
		parts, _ := unzip(data) // a damaged archive has no parts
		return parts["contents/content.hpf"] != nil || parts["contents/header.xml"] != nil
	}
	return hasMagic(data, signature) ||
		hasMagic(data, compoundMagic) && hasStream(data, "FileHeader") && bytes.Contains(data, []byte(signature))
}

func hasMagic(data []byte, magics ...string) bool {
	return slices.ContainsFunc(magics, func(magic string) bool { return bytes.HasPrefix(data, []byte(magic)) })
}

// hasStream looks for a directory entry of a compound file: 128 aligned bytes
// that start with its name in UTF-16.
func hasStream(data []byte, name string) bool {
	entry := strings.Join(strings.Split(name, ""), "\x00") + "\x00\x00\x00"
	for chunk := range slices.Chunk(data, 128) {
		if hasMagic(chunk, entry) {
			return true
		}
	}
	return false
}

// unzip returns the parts of an archive by their names in lower case.
func unzip(data []byte) (map[string]*zip.File, error) {
	archive, err := zipped.Open(data)
	if err != nil {
		return nil, err
	}
	parts := make(map[string]*zip.File, len(archive.File))
	for _, file := range archive.File {
		parts[strings.ToLower(strings.ReplaceAll(file.Name, `\`, "/"))] = file
	}
	return parts, nil
}

func loadArchive(stem string, data []byte, limit int) (content, error) {
	parts, err := unzip(data)
	switch {
	case err != nil:
		return nil, &Error{problem: damagedWorkbook, cause: err}
	case parts["xl/workbook.bin"] != nil:
		return nil, &Error{problem: oldWorkbook.with("Excel Binary (.xlsb)")}
	case parts[workbookPart] == nil:
		return nil, &Error{problem: otherFormat}
	}
	sheets, err := parseXLSX(parts, limit)
	if err != nil {
		return nil, err
	}
	return newWorkbook(stem, sheets...)
}

var (
	// The "Excel download" of many web sites is a page with the extension .xls.
	markup    = lazy.Regexp(`(?i)^\s*(<(\?xml|!doctype|html|head|meta|table|style)\b|MIME-Version:)`)
	jsonStart = lazy.Regexp(`^\s*(?:(?://.*|/\*(?s:.*?)\*/)\s*)*(\{|\[\s*([{\["\]]|$))`)
	keyedLine = lazy.Regexp(`(?m)^[^,;|\t\n"]+[:：]`)
	sentence  = lazy.Regexp(`(?m)(니다|[어아에예해세]요)[.!]?$`)
	// What notes do not have: blocks, flow collections, anchors and document marks.
	yamlOnly = lazy.Regexp(`(?m): +([|>][+-]?|\{.*\}|\[.*,.*\]|[&*][a-zA-Z]\w*) *$|^ *- +\{|\A---\n`)
)

func loadText(stem, extension, text string) (content, error) {
	isYAML := extension == ".yaml" || extension == ".yml"
	switch {
	case strings.TrimSpace(text) == "":
		return nil, &Error{problem: empty}
	case markup().MatchString(text):
		return nil, &Error{problem: oldWorkbook.with("HTML/XML")}
	// YAML parsers reject some valid JSON, such as an emoji written as two escapes.
	case json.Valid([]byte(text)), !isYAML && jsonStart().MatchString(text):
		return parseJSON(text)
	case isDelimited(extension, text):
		s, err := parseCSV(text)
		if err != nil {
			return nil, err
		}
		return newWorkbook(stem, s)
	case isYAML:
		return parseYAML(text)
	}
	tree, err := parseYAML(text)
	if err == nil && (yamlOnly().MatchString(text) || tree.holdsGroups() && len(tree.children[0].children) > 1) {
		return tree, nil
	}
	return parseNotes(text)
}

// isDelimited tells CSV from YAML and notes, whose values have commas too.
func isDelimited(extension, text string) bool {
	lines := filled(strings.SplitN(text, "\n", sampleSize+1))
	head := strings.Join(lines[:min(len(lines), sampleSize)], "\n")
	count := func(pattern *lazy.Pattern) int { return len(pattern.FindAllStringIndex(head, -1)) }
	separator, even := findSeparator(text)
	switch extension {
	case ".csv", ".tsv":
		return even && count(keyedLine()) < len(lines) || 2*count(keyedLine()) <= len(lines)
	case ".yaml", ".yml":
		return even && count(keyedLine()) == 0
	}
	return even && 2*count(keyedLine()) < len(lines) && (separator == '\t' || 2*count(sentence()) < len(lines))
}
