package source

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/unicode/norm"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/locale"
)

// spell writes a record as key=value|key=value.
func spell(record form.Record) string {
	var facts []string
	for _, fact := range record {
		facts = append(facts, fact.Key+"="+fact.Value)
	}
	return strings.Join(facts, "|")
}

var readable = []struct{ file, data, want string }{
	{"order.yaml", "하: 1\n가: 2\n나: 3", "하=1|가=2|나=3"},
	{"\xb0\xe6\xb7\xc2.csv", "이름,김가나,이다라\n점수,90,85", "경력[0].이름=김가나|경력[0].점수=90|경력[1].이름=이다라|경력[1].점수=85"},
	{"order.json", `{"하": 1, "가": 2, "나": 3}`, "하=1|가=2|나=3"},
	{"nested.yaml", "담당자: {이름: 김가나}\n경력:\n- 회사: 가\n- 회사: 나", "담당자.이름=김가나|경력[0].회사=가|경력[1].회사=나"},
	{"nested.json", `{"a": {"b": [[1], {"c": 2}]}}`, "a.b[0][0]=1|a.b[1].c=2"},
	{"odd keys.yaml", "No.: 1\n2025: 2\nnull: 3\nTrue: 4", `No\.=1|2025=2|null=3|True=4`},
	{
		"spelling.yaml", "a: [01012345678, 06236, 1e3, 2026-03-05, 12345678901234567890, 3.50, no, On, 0x1F, 9:30]",
		"a[0]=01012345678|a[1]=06236|a[2]=1e3|a[3]=2026-03-05|a[4]=12345678901234567890|a[5]=3.50|a[6]=no|a[7]=On|a[8]=0x1F|a[9]=9:30",
	},
	{"spelling.json", `{"a": [1e3, 12345678901234567890, 3.50]}`, "a[0]=1e3|a[1]=12345678901234567890|a[2]=3.50"},
	{"booleans.yaml", "a: True\nb: FALSE\nc: 'True'", "a=true|b=false|c=True"},
	{"booleans.json", `{"a": true, "b": false}`, "a=true|b=false"},
	{"nothing.yaml", "a:\nb: ~\nc: ''\nd: ' '\ne: [null, 'null']\nf: {}", "e[1]=null"},
	{"nothing.json", `{"a": null, "b": "", "c": []}`, ""},
	{"lines.yaml", "a: |\n  첫째\n  둘째\n", "a=첫째\n둘째"},
	{"escapes.json", `{"\u1100\u1161": "\ud83d\ude00\r\n\/"}`, "가=😀\n/"},
	{"alias.yaml", "a: &x {b: 1}\nc: *x", "a.b=1|c.b=1"},
	{"merge.yaml", "a: &x {b: 1, c: 2}\nd:\n  <<: [*x, {b: 8, e: 9}]\n  c: 3", "a.b=1|a.c=2|d.b=1|d.e=9|d.c=3"},
	{"one record.json", `[{"a": 1}]`, "a=1"},
	{"one record.yaml", "- a: 1", "a=1"},
	{"markers.yaml", "---\na: 1 # 2025년 기준\n---\n", "a=1"},
	{"quoted hash.yaml", "a: '가나빌딩 #302' #3층", "a=가나빌딩 #302"},
	{"pasted.yaml", "a:\n\u00a0\u00a0b: 1\n\u3000c: 2", "a.b=1|a.c=2"},
	{"no-break.yaml", "a:\u00a0가\u00a0나", "a=가 나"},
	{"fenced.yaml", "```yaml\na: 1\n```\n", "a=1"},
	{"fenced.json", "```json\n{\"a\": 1}\n```", "a=1"},
	{"controls.json", `{"a": "\u001b[32m가\u001b[0m\t나\u000b다\u0000"}`, "a=가\t나\n다\x00"},
	{"control in key.yaml", "\"a\\x01\u200b\": \"b\\x01\"", "a=b\x01"},
	{"yaml by content.txt", "a: |\n  b: 1\nc: [1, 2]", "a=b: 1|c[0]=1|c[1]=2"},
	{"csv by content.xls", "이름\t전화\n김가나\t02-555-0100", "이름=김가나|전화=02-555-0100"},
	{"csv by content.yaml", "이름,전화\n김가나,02-555-0100", "이름=김가나|전화=02-555-0100"},
	{"notes by content.csv", "이름: 김가나\n자본금: 1,200원", "이름=김가나|자본금=1,200원"},
	{"json by content.txt", "{\n\t\"a\": \"\\ud83d\\ude00\"\n}", "a=😀"},
}

func TestParse(t *testing.T) {
	for _, tt := range readable {
		t.Run(tt.file, func(t *testing.T) {
			record, err := Parse(tt.file, []byte(tt.data))
			if got := spell(record); err != nil || got != tt.want {
				t.Errorf("got %q, %v; want %q", got, err, tt.want)
			}
		})
	}
}

func TestParseHoweverSaved(t *testing.T) {
	encode := func(e encoding.Encoding) func(string) string {
		return func(text string) string {
			encoded, err := e.NewEncoder().String(text)
			if err != nil {
				t.Fatal(err)
			}
			return encoded
		}
	}
	ways := map[string]func(string) string{
		"BOM":             encode(unicode.UTF8BOM),
		"UTF-16LE":        encode(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)),
		"UTF-16BE":        encode(unicode.UTF16(unicode.BigEndian, unicode.UseBOM)),
		"UTF-16LE no BOM": encode(unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)),
		"UTF-16BE no BOM": encode(unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)),
		"CP949":           encode(korean.EUCKR),
		"CRLF":            strings.NewReplacer("\n", "\r\n").Replace,
		"NFD":             norm.NFD.String,
	}
	const want = "상호=㈜똠방|소개=첫째\n둘째" // 똠 is in CP949 but not in EUC-KR
	for file, text := range map[string]string{
		"a.yaml": "상호: ㈜똠방\n소개: |\n  첫째\n  둘째\n",
		"a.csv":  "상호,소개\n㈜똠방,\"첫째\n둘째\"\n",
		"a.txt":  "상호: ㈜똠방\n소개: 첫째\n  둘째\n",
		"a.json": "{\n\"상호\": \"㈜똠방\",\n\"소개\": \"첫째\\n둘째\"\n}\n",
	} {
		for way, save := range ways {
			record, err := Parse(file, []byte(save(text)))
			if got := spell(record); err != nil || got != want {
				t.Errorf("%s, %s: got %q, %v; want %q", file, way, got, err, want)
			}
		}
	}
}

// laughs returns a few lines whose aliases expand to a thousand million values.
func laughs() string {
	var text strings.Builder
	text.WriteString("a0: &a0 [secret]\n")
	for i := range 9 {
		fmt.Fprintf(&text, "a%d: &a%[1]d [%s]\n", i+1, strings.Repeat(fmt.Sprintf("*a%d, ", i), 10))
	}
	return text.String()
}

// compound returns the least of a compound file that shows it to have a stream.
func compound(stream string) string {
	entry := strings.Join(strings.Split(stream, ""), "\x00")
	return compoundMagic + strings.Repeat("\x00", 508) + entry + strings.Repeat("\x00", 128-len(entry))
}

const anyLine = -1

// In these files the word "secret" stands for personal data.
var unreadable = []struct {
	file, data string
	line       int
	want       problem
}{
	{"empty.json", " \n", 0, empty},
	{"comments.yaml", "# secret\n", 0, empty},
	{"empty list.json", "[]", 0, empty},
	{"scalar.yaml", "\n이름:secret", 2, noKeys},
	{"scalar.json", `"secret"`, 1, noKeys},
	{"scalars.yaml", "- secret\n- secret", 1, noKeys},
	{"records.json", "[{\"a\": \"secret\"},\n{\"a\": 2}]", 2, severalRecords},
	{"documents.yaml", "a: secret\n---\na: 2", 2, severalDocuments},
	{"documents.json", "{\"a\": \"secret\"}\n{\"a\": 2}", 2, severalDocuments},
	{"duplicate.yaml", "a:\n  가: secret\n  \u1100\u1161:", 3, duplicateKey},
	{"duplicate.json", "{\n\"a\": \"secret\",\n\"a\":\n2}", 3, duplicateKey},
	{"empty key.json", `{"": "secret"}`, 1, badKey},
	{"template.yaml", "a: {{secret}}", 1, badKey},
	{"comma.json", "{\n\"a\": \"secret\",\n}", 3, jsonSyntax},
	{"cut.json", "{\n\"a\": \"secret\"\n", 2, jsonSyntax},
	{"colon.yaml", "a: 1\nb: secret: 2", 2, yamlSyntax},
	{"bracket.yaml", "a: [secret\nb: 1\nc: 2", 1, yamlSyntax},
	{"tab.yaml", "a:\n\tb: secret", 2, tabbed},
	{"tight first.yaml", "이름:secret\nb: 1", 1, colonNeedsSpace},
	{"tight later.yaml", "a: 1\n이름:secret\nb: 1", 2, colonNeedsSpace},
	{"tight nested.yaml", "a:\n  이름:secret\n  직위:과장", 2, colonNeedsSpace},
	{"quote.yaml", "a: \"secret\nb: 1\n", 1, badQuoting},
	{"star.yaml", "a: 1\nb: *secret", 2, needsQuotes},
	{"tag.yaml", "a: !secret 사항", 1, needsQuotes},
	{"hash.yaml", "a: secret #302", 1, cutAtHash},
	{"thousands.yaml", "a: {b: secret, 단가: 1,200}", 1, cutAtComma},
	{"merge.yaml", "a:\n  <<: secret", 2, badMerge},
	{"cycle.yaml", "a: &x [*x]", 1, runawayAlias},
	{"merge cycle.yaml", "a: &x {<<: *x}", 1, runawayAlias},
	{"laughs.yaml", laughs(), anyLine, runawayAlias},
	{"deep.json", strings.Repeat("[", 99) + strings.Repeat("]", 99), 1, tooDeep},
	{"deep.yaml", "a: " + strings.Repeat("[", 99) + strings.Repeat("]", 99), 1, tooDeep},
	{"bytes.yaml", "a: 1\nb: secret\xff\xff", 2, badEncoding},
	{"cut.xlsx", "PK\x03\x04secret", 0, damagedWorkbook},
	{"drm.xlsx", "\x9b DRMONE\x00\x01secret", 0, damagedWorkbook},
	{"old.xlsx", compound("Workbook"), 0, oldWorkbook},
	{"locked.xlsx", compound("EncryptedPackage"), 0, lockedWorkbook},
	{"download.xls", "<html><table><tr><td>secret", 0, oldWorkbook},
	{"scan.txt", "%PDF-1.7 secret", 0, otherFormat},
	{"header only.csv", "이름,전화\n", 0, noRows},
	{"no header.csv", "김가나,secret,010-5550-0101\n이다라,secret,010-5550-0102", 1, noHeader},
	{"open quote.csv", "이름,비고\n김가나,\"secret\n이다라,\"좋음\"\n", 2, openQuote},
	{"comma.csv", "품명,금액\nsecret,1,200", 2, tooManyCells},
	{"comma in pairs.csv", "회사명,secret\n대표자 성명,김가나\n자본금,1,200,000\n전화,02-555-0100", 3, tooManyCells},
	{"rounded.csv", "이름,계좌번호\nsecret,1.10123E+12", 2, lostDigits},
	{"error.csv", "이름,소속\nsecret,#N/A", 2, formulaError},
	{"twice.csv", "이름,전화,전화\nsecret,02-555-0100,02-555-0101", 2, twoValues},
	{"twice.txt", "전화: secret\n이름: 김가나\n전화: 02-555-0100", 3, duplicateKey},
	{"comment.json", "// secret\n{\"a\": 1}", 1, jsonSyntax},
	{"day or month.yaml", "a: secret\n설립일: 03/04/2019", 2, dayOrMonth},
	{"day or month.csv", "이름,생년월일\nsecret,3.4.1990", 2, dayOrMonth},
	{"serial or six digits.csv", "이름,생년월일\nsecret,30512", 2, numberForDate},
	{"chat.txt", "안녕하세요 secret", 0, noKeys},
}

func TestParseRefuses(t *testing.T) {
	for _, tt := range unreadable {
		t.Run(tt.file, func(t *testing.T) {
			_, err := Parse(tt.file, []byte(tt.data))
			checkError(t, err, tt.want)
			if got, _ := errors.AsType[*Error](err); got.File != tt.file || got.Line != tt.line && tt.line != anyLine {
				t.Errorf("got %s, line %d; want line %d", got.File, got.Line, tt.line)
			}
		})
	}
}

func checkError(t *testing.T, err error, want problem) {
	t.Helper()
	got, ok := errors.AsType[*Error](err)
	if !ok || got.problem.english != want.english {
		t.Fatalf("got %v\nwant %s", err, want.english)
	}
	for _, lang := range []locale.Language{locale.English, locale.Korean} {
		if message := got.Message(lang); strings.Contains(message, "secret") || strings.Contains(message, "%!") {
			t.Errorf("the message quotes a value or is garbled: %s", message)
		}
	}
}

func TestMessage(t *testing.T) {
	_, err := Parse("회사.yaml", []byte("전화: 1\n전화: 2"))
	checkError(t, err, duplicateKey)
	got, _ := errors.AsType[*Error](err)
	for lang, want := range map[locale.Language]string{
		locale.English: `회사.yaml, line 2: the key "전화" is already on line 1. Remove or rename one of the two.`,
		locale.Korean:  `회사.yaml 2번째 줄: "전화" 항목이 1번째 줄에도 있습니다. 하나를 지우거나 이름을 바꿔 주세요.`,
	} {
		if message := got.Message(lang); message != want {
			t.Errorf("got %s\nwant %s", message, want)
		}
	}
}

func TestRead(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "회사.yaml")
	_, err := Read(path)
	checkError(t, err, notFound)
	if !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("%v does not wrap fs.ErrNotExist", err)
	}
	_, err = Read(dir)
	checkError(t, err, cannotRead)

	if err := os.WriteFile(path, []byte("상호: 가나다"), 0o600); err != nil {
		t.Fatal(err)
	}
	if record, err := Read(path); err != nil || spell(record) != "상호=가나다" {
		t.Errorf("got %v, %v", record, err)
	}
}

func TestAssignment(t *testing.T) {
	for arg, want := range map[string]form.Fact{
		"우편번호=06236":                 {Key: "우편번호", Value: "06236"},
		"경력[1].회사 = 가 나":             {Key: "경력[1].회사", Value: "가 나"},
		"주소=https://example.com?a=b": {Key: "주소", Value: "https://example.com?a=b"},
		norm.NFD.String("이름=김가나"):    {Key: "이름", Value: "김가나"},
	} {
		if got, err := Assignment(arg); err != nil || got != want {
			t.Errorf("%q: got %v, %v; want %v", arg, got, err, want)
		}
	}
	for arg, want := range map[string]problem{
		"secret":       badAssignment,
		"=secret":      badAssignment,
		"[0]=secret":   badAssignment,
		"이름=":          noValue,
		"a=secret\xb0": badArgumentEncoding,
	} {
		_, err := Assignment(arg)
		checkError(t, err, want)
	}
}

func FuzzParse(f *testing.F) {
	for _, tt := range readable {
		f.Add(tt.file, []byte(tt.data))
	}
	for _, tt := range unreadable {
		f.Add(tt.file, []byte(tt.data))
	}
	for _, tt := range layouts {
		f.Add("a.csv", []byte(tt.csv))
	}
	for _, tt := range notes {
		f.Add("a.txt", []byte(tt.text))
	}
	f.Fuzz(func(t *testing.T, file string, data []byte) {
		record, err := Parse(file, data)
		if _, ours := errors.AsType[*Error](err); err != nil && !ours {
			t.Fatalf("got a %T: %v", err, err)
		}
		var keys []string
		for _, fact := range record {
			if fact.Key == "" || fact.Value == "" || !utf8.ValidString(fact.Key+fact.Value) {
				t.Errorf("malformed fact %q", fact)
			}
			if again := form.JoinKey(form.SplitKey(fact.Key)); again != fact.Key {
				t.Errorf("key %q reads back as %q", fact.Key, again)
			}
			keys = append(keys, fact.Key)
		}
		slices.Sort(keys)
		if len(slices.Compact(keys)) != len(record) {
			t.Errorf("a key is there twice in %q", record)
		}
	})
}
