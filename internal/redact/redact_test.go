package redact_test

import (
	"archive/zip"
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/png"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/seogi/seogi/guard"
	"github.com/seogi/seogi/hwp"
	"github.com/seogi/seogi/internal/peer"
	"github.com/seogi/seogi/internal/redact"
	"github.com/seogi/seogi/internal/scan"
)

var noPictures = scan.Scanner{SkipPictures: true}

// example returns the example form with its entries changed.
func example(change func(entries map[string]string)) []byte {
	entries := map[string]string{}
	for name, data := range unpack(must(os.ReadFile("../../examples/참가신청서.hwpx"))) {
		entries[name] = string(data)
	}
	delete(entries, "the container")
	change(entries)
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	for _, name := range slices.Sorted(maps.Keys(entries)) {
		must(must(archive.Create(name)).Write([]byte(entries[name])))
	}
	must(0, archive.Close())
	return file.Bytes()
}

func paragraph(runs ...string) string {
	return `<hp:p><hp:run charPrIDRef="0">` + strings.Join(runs, `</hp:run><hp:run charPrIDRef="1">`) + `</hp:run></hp:p>`
}

func text(s string) string { return "<hp:t>" + s + "</hp:t>" }

func row(cells ...string) string {
	var table strings.Builder
	fmt.Fprintf(&table, `<hp:tbl rowCnt="1" colCnt="%d"><hp:tr>`, len(cells))
	for i, cell := range cells {
		fmt.Fprintf(&table, `<hp:tc><hp:subList>%s</hp:subList><hp:cellAddr colAddr="%d" rowAddr="0"/><hp:cellSpan colSpan="1" rowSpan="1"/></hp:tc>`, paragraph(text(cell)), i)
	}
	return paragraph(table.String() + "</hp:tr></hp:tbl>")
}

func addBody(entries map[string]string, paragraphs ...string) {
	const section = "Contents/section0.xml"
	entries[section] = strings.Replace(entries[section], "</hs:sec>", strings.Join(paragraphs, "")+"</hs:sec>", 1)
}

func wide(s string) string {
	return string(must(binary.Append(nil, binary.LittleEndian, utf16.Encode([]rune(s)))))
}

func TestEveryHidingPlaceOfHWPX(t *testing.T) {
	var values []string
	next := func() string {
		values = append(values, fmt.Sprintf("900101-12345%02d", len(values)))
		return values[len(values)-1]
	}
	split := func() string { v := next(); return paragraph(text(v[:9]), text(v[9:])) }
	before := example(func(entries map[string]string) {
		addBody(entries, split(), paragraph(text(strings.Replace(next(), "-", "&#45;", 1))),
			paragraph(`<hp:ctrl><hp:footNote><hp:subList>`+split()+`</hp:subList></hp:footNote></hp:ctrl>`),
			paragraph(`<hp:ctrl><hp:fieldBegin id="7" type="CLICK_HERE" name="`+next()+`"><hp:parameters><hp:stringParam name="Command">`+
				`Clickhere:set:56:Direction:wstring:14:`+next()+` HelpState:wstring:0:  </hp:stringParam></hp:parameters></hp:fieldBegin></hp:ctrl>`,
				`<hp:ctrl><hp:fieldEnd beginIDRef="7"/></hp:ctrl>`),
			paragraph(`<hp:checkBtn caption="`+next()+`" value="UNCHECKED"/>`, `<hp:edit><hp:text>`+next()+`</hp:text></hp:edit>`),
			paragraph(`<hp:comboBox><hp:listItem displayText="`+next()+`" value="`+next()+`"/></hp:comboBox>`),
			paragraph(`<hp:equation><hp:script>`+next()+`</hp:script><hp:shapeComment>`+next()+`.png</hp:shapeComment></hp:equation>`),
			paragraph(`<hp:dutmal><hp:mainText>`+next()+`</hp:mainText></hp:dutmal><hp:compose composeText="`+next()+`"/>`),
			paragraph(`<hp:switch><hp:case><hp:rect><hp:drawText><hp:subList>`+split()+`</hp:subList></hp:drawText></hp:rect></hp:case>`+
				`<hp:default><hp:rect><hp:drawText><hp:subList>`+split()+`</hp:subList></hp:drawText></hp:rect></hp:default></hp:switch>`),
			"<!-- "+next()+" -->")
		entries["Contents/masterpage0.xml"] = `<?xml version="1.0"?><masterPage><hp:subList>` + split() + `</hp:subList></masterPage>`
		entries["Contents/content.hpf"] = strings.Replace(entries["Contents/content.hpf"], "</opf:metadata>", `<opf:meta name="subject">`+next()+"</opf:meta></opf:metadata>", 1)
		entries["Chart/chart1.xml"] = `<?xml version="1.0"?><c:chart><c:v>` + next() + `</c:v></c:chart>`
		entries["Preview/PrvText.txt"], entries["Preview/PrvImage.png"] = next(), "\x89PNG"+next()
		entries["Scripts/sourceScripts"] = wide("// " + next())
		entries["DocHistory/versionlog0.xml"] = "<OLD>" + next() + "</OLD>"
		entries["BinData/ole1.ole"] = "\x01\x02\x03" + wide(next()) + "\x00\x00" + next() + "\x00"
	})
	result := must(redact.Document(t.Context(), noPictures, before))
	wantGone(t, before, result.Document, values...)

	want := []scan.Gap{{Part: "BinData/ole1.ole", Cause: scan.Opaque}, {Part: "DocHistory/versionlog0.xml", Cause: scan.Opaque}}
	if !slices.Equal(result.Uninspected, want) {
		t.Errorf("uninspected: %v, want %v", result.Uninspected, want)
	}
	if command := "Clickhere:set:56:Direction:wstring:14:900101-******* HelpState"; len(holders(unpack(result.Document), command)) == 0 {
		t.Error("the field's command lost its shape")
	}
	if report := must(noPictures.File(t.Context(), "", before)); len(report.Findings) < len(values)-1 { // all but the preview picture's
		t.Errorf("guard finds %d of the %d", len(report.Findings), len(values))
	}
	if report := must(noPictures.File(t.Context(), "", result.Document)); len(report.Findings) > 0 {
		t.Errorf("guard still finds %v", report.Findings)
	}
}

func TestLabelsBoxesAndRepeats(t *testing.T) {
	before := example(func(entries map[string]string) {
		addBody(entries,
			row("계좌번호", "가나은행", "40712345678"),
			paragraph(text("참고 407-1234-5678, 홍길동 님, 금액 140712345678원")),
			row(append([]string{"주민등록번호"}, strings.Split("850315-2345678", "")...)...),
			row("연락처", "010", "-", "2345", "-", "6789"),
			row("비밀번호", "4821", "수량", "4821"))
	})
	doc := must(hwp.Parse(must(redact.Document(t.Context(), noPictures, before, "홍길동")).Document))
	var got strings.Builder
	for _, place := range doc.Places() {
		got.WriteString(place.Text())
	}
	const want = "계좌번호가나은행407********참고 407-****-****, *** 님, 금액 140712345678원주민등록번호850315-*******연락처010-****-****비밀번호****수량4821"
	if !strings.HasSuffix(got.String(), want) {
		t.Errorf("the text ends %q, want %q", got.String()[got.Len()-len(want):], want)
	}
}

// A reader is an OCR engine that knows pictures by their width.
type reader map[int]string

func (r reader) Read(_ context.Context, file []byte) (string, error) {
	if text, ok := r[must(png.DecodeConfig(bytes.NewReader(file))).Width]; ok {
		return text, nil
	}
	return "", errors.New("no luck")
}

func TestPictures(t *testing.T) {
	picture := func(width int) string {
		var file strings.Builder
		must(0, png.Encode(&file, image.NewGray(image.Rect(0, 0, width, 50))))
		return file.String()
	}
	before := example(func(entries map[string]string) {
		addBody(entries, paragraph(text("010-2345-6789")))
		entries["BinData/card.png"], entries["BinData/logo.png"], entries["BinData/smudge.png"] = picture(100), picture(101), picture(102)
		entries["BinData/noted.png"] = picture(101) + "\x01tEXt 010-2345-6789\x01"
	})
	result := must(redact.Document(t.Context(), scan.Scanner{OCR: reader{100: "주민번호 900101-1234567", 101: "가나상사"}}, before))
	was, is := unpack(before), unpack(result.Document)
	for name, blanked := range map[string]bool{"card": true, "noted": true, "logo": false, "smudge": false} {
		name = "BinData/" + name + ".png"
		if _, err := png.Decode(bytes.NewReader(is[name])); err != nil || bytes.Equal(was[name], is[name]) == blanked {
			t.Errorf("%s: want blanked to be %v (%v)", name, blanked, err)
		}
	}
	if !slices.Equal(result.Uninspected, []scan.Gap{{Part: "BinData/smudge.png", Cause: scan.Unread}}) ||
		!slices.ContainsFunc(result.Masked, func(f scan.Finding) bool { return f.Picture && f.Type == guard.RRN }) {
		t.Errorf("the account is %v and %v", result.Masked, result.Uninspected)
	}
}

var (
	word = regexp.MustCompile(`[가-힣]{4,}`)
	// In compressed or binary parts, Hangul arises by chance.
	noisy = regexp.MustCompile(`container|BinData|PrvImage`)
)

// ownWords returns some Korean words from each part of a file, as a reader that
// knows neither format sees them. Fonts and styles are nobody's data.
func ownWords(file []byte, each int) []string {
	parts := unpack(file)
	styles := map[string][]byte{"": slices.Concat(parts["DocInfo"], parts["Contents/header.xml"])}
	var words []string
	for _, name := range slices.Sorted(maps.Keys(parts)) {
		if noisy.MatchString(name) {
			continue
		}
		content := string(parts[name])
		if parts["FileHeader"] != nil {
			content = ""
			for shift := range min(2, len(parts[name])) {
				units := make([]uint16, (len(parts[name])-shift)/2)
				must(binary.Decode(parts[name][shift:], binary.LittleEndian, units))
				content += string(utf16.Decode(units))
			}
		}
		found := slices.Compact(slices.Sorted(slices.Values(word.FindAllString(content, -1))))
		found = slices.DeleteFunc(found, func(w string) bool { return !isCommon(w) || len(holders(styles, w)) > 0 })
		for i := 0; i < len(found); i += len(found)/each + 1 {
			words = append(words, found[i])
		}
	}
	return words
}

// TestRealDocuments plants values in every kind of paragraph, and also asks for
// words of the file's own, which real files keep in many more places.
func TestRealDocuments(t *testing.T) {
	paths := slices.Concat(must(filepath.Glob(peer.Shared(t, "documents")+"/*.hwp*")), must(filepath.Glob(peer.Shared(t, "forms", "cases")+"/*/form.hwp*")))
	every, words, largest := 7, 8, 100<<10
	if os.Getenv("SEOGI_LONG") != "" {
		every, words, largest = 1, 300, 1<<30
	}
	var pairs []peer.Pair
	var files []string
	planted, asked, dir := 0, 0, t.TempDir()
	for i := 0; i < len(paths); i += every {
		original := must(os.ReadFile(paths[i]))
		doc, err := hwp.Parse(original)
		if err != nil || len(original) > largest {
			continue
		}
		if lock := doc.Editable(); lock != nil {
			if _, err := redact.Document(t.Context(), noPictures, original); err == nil || err.Error() != lock.Error() {
				t.Errorf("%s: got %v, want %v", paths[i], err, lock)
			}
			continue
		}
		t.Run(strings.TrimPrefix(paths[i], peer.Shared(t)+"/"), func(t *testing.T) {
			values, seen := []string{}, map[hwp.Role]bool{}
			for _, place := range doc.Places() {
				if p := place.Paragraphs()[0]; !seen[p.Role()] {
					value := fmt.Sprintf("880229-23456%02d", p.Role())
					must(0, p.Replace(0, 0, value+" a"+value[7:]+"@example.com "))
					seen[p.Role()], values = true, append(values, value, value[7:])
				}
			}
			before := must(doc.Bytes())
			also := ownWords(before, words)
			result, err := redact.Document(t.Context(), noPictures, before, also...)
			if err != nil {
				t.Fatal(err)
			}
			wantGone(t, before, result.Document, slices.Concat(values, also)...)
			planted, asked = planted+len(values), asked+len(also)

			out := filepath.Join(dir, fmt.Sprintf("%d.%s", i, doc.Format()))
			must(0, os.WriteFile(out, result.Document, 0o600))
			pairs, files = append(pairs, peer.Pair{Out: out, In: paths[i]}), append(files, out, paths[i])
		})
	}
	t.Logf("%d documents, %d planted values, %d words of their own", len(pairs), planted, asked)
	if len(pairs) == 0 {
		t.Fatal("no document was tried")
	}
	faults, verdicts := peer.Faults(t, pairs...), peer.Open(t, files...)
	for _, pair := range pairs {
		was, is := verdicts[pair.In], verdicts[pair.Out]
		if len(faults[pair.Out]) > 0 || was.Strict == "" && is.Strict != "" || was.Rhwp == "" && is.Rhwp != "" {
			t.Errorf("%s: faults %q, other readers %+v", pair.In, faults[pair.Out], is)
		}
	}
}

func FuzzDocument(f *testing.F) {
	f.Add(paragraph(text("900101-1234567"), `<hp:x name='a:wstring:9:010-2345-6789'/>`), []byte(wide("010-2345-6789")))
	f.Fuzz(func(t *testing.T, body string, object []byte) {
		file := example(func(entries map[string]string) {
			addBody(entries, body)
			entries["BinData/ole1.ole"] = string(object)
		})
		if _, err := hwp.Parse(file); err != nil {
			return
		}
		if _, err := redact.Document(t.Context(), noPictures, file); err != nil && strings.Contains(err.Error(), "damaged") {
			t.Errorf("a sound file became %v", err)
		}
	})
}
