// Package hwp reads and edits the documents of Hancom's Hangul word processor,
// HWP 5 and HWPX, through one model.
//
// Start with [Open] or [Parse]. Find what to change through [Document.Places],
// [Document.Place], [Document.Tables] or [Document.Fields], change it with
// [Cell.SetText], [Paragraph.Replace], [Field.Fill], [CheckBox.Set] or
// [Table.CloneRow], and finish with [Document.Save].
//
// A document is saved in the format it came in. Edits are spliced into the
// original: every stream, zip entry, record and XML element that an edit does
// not reach keeps its bytes, whether this package understands it or not.
//
// Lengths are in HWPUNIT: 7200 to the inch, 100 to the point, about 283.5 to
// the millimetre. Offsets into text count bytes. An edit that returns an error
// has changed nothing.
//
// A file that cannot be read or must not be edited gives a [*FileError], whose
// Kind tells a password from a PDF from a broken download.
//
// Hancom's licence for its format document asks for this notice, which says
// that the product was developed with reference to that document:
//
// 본 제품은 한글과컴퓨터의 ᄒᆞᆫ글 문서 파일(.hwp) 공개 문서를 참고하여 개발하였습니다.
package hwp
