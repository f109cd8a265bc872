package tools

import (
	"encoding/json"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/seogi/seogi/agent"
	"github.com/seogi/seogi/internal/tooljson"
)

// A desk is a workspace with the example as form.hwpx and data.yaml, inside a
// folder that stands for the rest of the machine.
type desk struct {
	*testing.T
	Options
	outer string
}

func newDesk(t *testing.T) *desk {
	outer, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	d := &desk{t, Options{Workspace: filepath.Join(outer, "work"), Journal: t.TempDir()}, outer}
	for name, example := range map[string]string{"form.hwpx": "참가신청서.hwpx", "data.yaml": "회사.yaml"} {
		content, err := os.ReadFile(filepath.Join("..", "..", "examples", example))
		d.must(err)
		d.put(name, string(content))
	}
	return d
}

func (d *desk) must(err error) {
	d.Helper()
	if err != nil {
		d.Fatal(err)
	}
}

func (d *desk) put(name, content string) {
	name = filepath.Join(d.Workspace, name)
	d.must(os.MkdirAll(filepath.Dir(name), 0o700))
	d.must(os.WriteFile(name, []byte(content), 0o600))
}

// tree returns all that is in and around the workspace.
func (d *desk) tree() map[string]string {
	tree := make(map[string]string)
	d.must(filepath.WalkDir(d.outer, func(name string, entry fs.DirEntry, err error) error {
		if tree[name] = ""; err == nil && entry.Type().IsRegular() {
			content, _ := os.ReadFile(name)
			tree[name] = string(content)
		}
		return err
	}))
	return tree
}

// tool makes the tools anew, as another process would.
func (d *desk) tool(name string) agent.Tool {
	all, err := Builtin(d.Options)
	d.must(err)
	return all[slices.IndexFunc(all, func(t agent.Tool) bool { return t.Name == name })]
}

// try returns what the model is shown, having checked a result against its schema.
func (d *desk) try(key, name, arguments string) (string, error) {
	d.Helper()
	tool := d.tool(name)
	result, err := tool.Invoke(d.Context(), &agent.Invocation{Key: key, Arguments: json.RawMessage(arguments)})
	if err != nil {
		return "", err
	}
	var schema jsonschema.Schema
	var instance any
	encoded, err := json.Marshal(result)
	d.must(err)
	d.must(json.Unmarshal(encoded, &instance))
	d.must(json.Unmarshal(tool.Output, &schema))
	resolved, err := schema.Resolve(nil)
	d.must(err)
	d.must(resolved.Validate(instance))
	return tooljson.Text(result)
}

// shows checks that a result has each of the words, and none that begins with "!".
func (d *desk) shows(name, arguments string, words ...string) {
	d.Helper()
	text, err := d.try("", name, arguments)
	d.must(err)
	for _, word := range words {
		if word, absent := strings.CutPrefix(word, "!"); strings.Contains(text, word) == absent {
			d.Errorf("%s %s: looking for %q (to be absent: %v) in\n%s", name, arguments, word, absent, text)
		}
	}
}

func (d *desk) refuses(name, arguments, words string) {
	d.Helper()
	before := d.tree()
	if text, err := d.try("", name, arguments); err == nil || !strings.Contains(err.Error(), words) {
		d.Errorf("%s %s: got %q, %v; want an error that says %q", name, arguments, text, err, words)
	}
	if !maps.Equal(before, d.tree()) {
		d.Errorf("%s %s changed files, and failed", name, arguments)
	}
}

func quoted(text string) string {
	encoded, _ := json.Marshal(text)
	return string(encoded)
}

func TestWorkspaceHasNoWayOut(t *testing.T) {
	d := newDesk(t)
	d.Secrets = filepath.Join(d.Workspace, "home")
	for _, name := range []string{"../outer.txt", "home/config.yaml", ".ssh/key"} {
		d.put(name, "secret: 1")
	}
	paths := map[string]string{
		"../outer.txt": "outside", `a\..\..\outer.txt`: "outside", filepath.Join(d.outer, "outer.txt"): "outside",
		"home/config.yaml": "closed", "home/new.yaml": "closed", ".ssh/key": "closed", "a/.git/config": "closed",
	}
	if runtime.GOOS == "windows" {
		maps.Copy(paths, map[string]string{"HOME/config.yaml": "closed", "home./config.yaml": "closed", "data.yaml:stream": "outside", "NUL": "outside"})
	}
	up := filepath.Join(d.Workspace, "up")
	_ = os.Symlink("..", up) // Windows may refuse, and Wine only pretends
	if _, err := os.Lstat(up); err == nil {
		d.must(os.Symlink("../outer.txt", filepath.Join(d.Workspace, "out.txt")))
		d.must(os.Symlink(".ssh", filepath.Join(d.Workspace, "keys")))
		d.must(os.Symlink("../unborn.txt", filepath.Join(d.Workspace, "dangling.txt")))
		d.must(os.Symlink("data.yaml", filepath.Join(d.Workspace, "alias.yaml")))
		maps.Copy(paths, map[string]string{"up/outer.txt": "leads out", "up/new.txt": "leads out", "out.txt": "leads out", "keys/key": "closed", "dangling.txt": ""})
		d.shows("read_file", `{"path":"alias.yaml"}`, "김가나")
	}
	for name, why := range paths {
		d.refuses("read_file", `{"path":`+quoted(name)+`}`, why)
		d.refuses("write_file", `{"content":"x","overwrite":true,"path":`+quoted(name)+`}`, why)
		d.refuses("fill_form", `{"form":"form.hwpx","data":[`+quoted(name)+`]}`, why)
	}
	d.refuses("fill_form", `{"form":"form.hwpx","data":["data.yaml"],"output":"../out.hwpx"}`, "outside")
	d.refuses("list_files", `{"folder":".."}`, "outside")
	d.shows("list_files", `{}`, "form.hwpx", "!out", "!key", "!config")
	d.shows("read_file", `{"path":`+quoted(filepath.Join(d.Workspace, "data.yaml"))+`}`, "김가나")
}

func TestFiles(t *testing.T) {
	d := newDesk(t)
	d.put("서류/메모.txt", "\xbe\xc8\xb3\xe7\r\n") // CP949
	d.put("long.txt", strings.Repeat("a line of ten\n", 1000)+"the end\n")
	d.put("escaped.json", `{"name": "\uae40\uac00\ub098"}`)
	d.put("broken.json", `{"name": "김가나"`)
	d.put("photo.png", "\x89PNG\x00\x00\xff")
	d.shows("read_file", `{"path":"서류\\메모.txt"}`, "안녕\n")
	d.shows("read_file", `{"path":"form.hwpx"}`, "참가신청서")
	d.shows("read_file", `{"path":"escaped.json"}`, "name: 김가나")
	d.shows("read_file", `{"path":"long.txt"}`, "offset 857", "!the end")
	d.shows("read_file", `{"path":"long.txt","offset":857}`, "the end", "!offset")
	d.refuses("read_file", `{"path":"long.txt","offset":-1}`, "offset")
	d.refuses("read_file", `{"path":"broken.json"}`, "broken.json")
	d.refuses("read_file", `{"path":"photo.png"}`, "analyze_image")
	d.refuses("read_file", `{"path":"메모.md"}`, "there is 서류/메모.txt")
	d.refuses("read_file", `{"path":"서류"}`, "is a folder")
	d.refuses("write_file", `{"path":"long.txt","content":""}`, "there already")
	d.refuses("write_file", `{"path":"new.hwp","content":""}`, "fill_form")
	d.refuses("write_file", `{"path":"long.txt/x.txt","content":""}`, "")
}

func TestInspectPlanAmendWrite(t *testing.T) {
	d := newDesk(t)
	const job = `"form":"form.hwpx","data":["data.yaml"]`
	d.shows("inspect_form", `{"path":"form.hwpx"}`, `"blank":"t1:C1#0"`, `"options":[`)
	before := d.tree()
	d.shows("plan_form", `{`+job+`}`, `"keys":["회사명"],"value":"주식회사 가나다테크"`)
	d.shows("plan_form", `{"form":"form.hwpx","values":{"zzz":"qqq"}}`, `"filled":0`, `"unused_keys":["zzz"]`, `"empty":[{"blank"`)
	if !maps.Equal(before, d.tree()) {
		t.Error("planning wrote something")
	}

	d.refuses("fill_form", `{"form":"form.hwpx"}`, "give data")
	d.refuses("fill_form", `{"form":"data.yaml","data":["data.yaml"]}`, "data.yaml")
	d.refuses("fill_form", `{"form":"form.hwpx","values":{"zzz":"qqq"}}`, "nothing was saved")
	d.refuses("fill_form", `{`+job+`,"output":"form.hwpx","overwrite":true}`, "is an input")
	d.refuses("fill_form", `{`+job+`,"output":"out.hwp"}`, ".hwpx")
	d.refuses("fill_form", `{`+job+`,"amend":[{"blank":"t9:A1#0","value":"x"}]}`, "no blank")
	d.refuses("fill_form", `{`+job+`,"amend":[{"blank":"t1:C1#0"}]}`, "exactly one")
	d.refuses("fill_form", `{`+job+`,"amend":[{"blank":"t1:C1#0","keys":["없는키"]}]}`, "cannot be written")

	d.shows("fill_form", `{`+job+`,"amend":[{"blank":"t1:C1#0","skip":true},{"blank":"t2:B2#0","value":"고친 부스"}]}`, `"saved":"form-작성.hwpx"`)
	d.shows("extract_form", `{"path":"form-작성.hwpx"}`, "고친 부스", "이다라", "!스마트센서관")
	d.shows("check_form", `{"path":"form-작성.hwpx"}`, `"findings":[`)
	d.shows("fill_form", `{`+job+`}`, `"saved":"form-작성-2.hwpx"`)
}

var writes = map[string][2]string{
	"a new file":      {"write_file", `{"path":"a/b/new.txt","content":"new"}`},
	"a replaced file": {"write_file", `{"path":"rows.csv","content":"new","overwrite":true}`},
	"a fill":          {"fill_form", `{"form":"form.hwpx","data":["data.yaml"]}`},
	"a redaction":     {"redact", `{"path":"form.hwpx","also":["참가"]}`},
	"a batch":         {"batch_form", `{"form":"form.hwpx","sheet":"rows.csv","name":"{회사명}","merge":true}`},
}

const rows = "회사명,대표자,매출액\n가나상사,김가나,\"1,200\"\n다라물산,이다라,-1200\n"

func TestWritersHaveOneEffectAndCanBeUndone(t *testing.T) {
	for name, w := range writes {
		t.Run(name, func(t *testing.T) {
			d := newDesk(t)
			d.put("rows.csv", rows)
			before := d.tree()
			first, err := d.try("key", w[0], w[1])
			d.must(err)
			after := d.tree()
			if maps.Equal(before, after) {
				t.Fatal("nothing was written")
			}
			again := func(when string) {
				if text, err := d.try("key", w[0], w[1]); err != nil || text != first || !slices.Equal(slices.Sorted(maps.Keys(after)), slices.Sorted(maps.Keys(d.tree()))) {
					t.Errorf("%s, the same call gave %s, %v; the first gave %s", when, text, err, first)
				}
			}
			again("once finished")

			// A crash after the note was made, and before anything was written.
			n, err := journal(d.Journal).load("key")
			d.must(err)
			root, err := os.OpenRoot(d.Workspace)
			d.must(err)
			defer root.Close()
			d.must(n.takeBack(root))
			n.Done = false
			d.must(journal(d.Journal).store("key", n))
			again("after a crash")

			for range 2 {
				d.must(d.tool(w[0]).Compensate(t.Context(), agent.Call{Key: "key"}))
				if !maps.Equal(before, d.tree()) {
					t.Errorf("the undo left %q", slices.Sorted(maps.Keys(d.tree())))
				}
			}
		})
	}
}

func TestUndoSparesAFileEditedSince(t *testing.T) {
	d := newDesk(t)
	_, err := d.try("key", "write_file", `{"path":"note.txt","content":"ours"}`)
	d.must(err)
	d.put("note.txt", "theirs")
	if err := d.tool("write_file").Compensate(t.Context(), agent.Call{Key: "key"}); err == nil || !strings.Contains(err.Error(), "changed by someone else") {
		t.Errorf("got %v", err)
	}
	d.shows("read_file", `{"path":"note.txt"}`, "theirs")
}

func TestBatch(t *testing.T) {
	d := newDesk(t)
	d.put("rows.csv", rows)
	d.shows("batch_form", `{"form":"form.hwpx","sheet":"rows.csv","name":"{회사명}","folder":"out"}`, `"documents":2`, `"ledger":"out/`)
	d.shows("read_file", `{"path":"out/다라물산.hwpx"}`, "이다라", "!김가나")
	d.refuses("batch_form", `{"form":"form.hwpx","sheet":"rows.csv","folder":"out"}`, "there already")
}

func TestSearchRecords(t *testing.T) {
	d := newDesk(t)
	d.put("rows.csv", rows)
	d.shows("search_records", `{"path":"rows.csv","query":"다라 물산"}`, "이다라", "!김가나", `"total":1`)
	d.shows("search_records", `{"path":"rows.csv","where":{"매출액":"1200"}}`, "김가나", "!이다라")
	d.shows("search_records", `{"path":"rows.csv","where":{"회사명":"가나"}}`, `"total":0`, `"fields":["대표자"`)
	d.shows("search_records", `{"path":"data.yaml","query":"gn200"}`, `"at":"전시품목[1]"`, `"total":1`)
	d.refuses("search_records", `{"path":"rows.csv","where":{"상호":"x"}}`, "대표자, 매출액, 회사명")
}

func TestGuardTools(t *testing.T) {
	d := newDesk(t)
	d.shows("detect_pii", `{"text":"주민번호 900101-1234567"}`, `"type":"rrn"`, "!1234567")
	d.shows("analyze_outgoing", `{"text":"계좌번호 110-123-456789로 보내줘"}`, `"risk_level":"MEDIUM"`, `"is_secret_recommended":true`)
	d.shows("analyze_incoming", `{"text":"엄마 나 폰 고장났어. 급하니까 인증번호랑 카드 사진 좀 보내줘"}`, `!"risk_level":"LOW"`)
	d.shows("fill_form", `{"form":"form.hwpx","data":["data.yaml"],"output":"filled.hwpx"}`)
	d.shows("redact", `{"path":"filled.hwpx","also":["이다라"]}`, `"saved":"filled-가림.hwpx"`, `"phone":1`)
	d.shows("read_file", `{"path":"filled-가림.hwpx"}`, "해외영업팀", "!이다라", "!0000-1234")
	d.refuses("analyze_image", `{"path":"data.yaml"}`, "data.yaml")
}

func TestValuesInBoxesAreClosedUpAndDeclared(t *testing.T) {
	text, boxed := tighten("제목\n| 성명 |  | 김 |  |  |  |  | 가 |  | 나 | 번호 | 9 |  | 0 | 0 | - |  | 1 | 0 | 2 |\n| 출석 | O |  | X | O | O | O | O |\n")
	if want := "제목\n|성명||김|가|나||||||번호|9|0|0|-|1|0|2|||\n|출석|O||X|O|O|O|O|\n"; text != want || len(boxed) != 2 || boxed[1].Value != "900-102" {
		t.Errorf("got %q and %v", text, boxed)
	}
}
