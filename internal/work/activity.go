package work

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"slices"
	"strings"
	"unicode"

	"go.yaml.in/yaml/v4"

	"github.com/seogi/seogi/internal/refuse"
	"github.com/seogi/seogi/internal/store"
	"github.com/seogi/seogi/internal/tooljson"
)

// The built-in activities, which need no model. A tenant can set only their thresholds.
const (
	Fill  = "fill"
	Batch = "batch"
)

const (
	activityVersion = 1
	maxActivitySize = 256 << 10
	maxActivityName = 64
	maxActivityList = 64
)

// An Activity is a kind of work that a tenant has defined.
type Activity struct {
	Version     int    `json:"version,omitempty" yaml:"version,omitempty"`
	Name        string `json:"name" yaml:"name"`
	Description string `json:"description,omitempty" yaml:"description,omitempty"`
	Instruction string `json:"instruction,omitempty" yaml:"instruction,omitempty"`
	// Model is the name under which the operator's settings give a provider and a model.
	Model string `json:"model,omitempty" yaml:"model,omitempty"`
	// Tools are in order of priority. A successful call of one of the Verifiers
	// raises the confidence, and built-in tools in Unasked need no approval.
	Tools     []string `json:"tools,omitempty" yaml:"tools,omitempty"`
	Verifiers []string `json:"verifiers,omitempty" yaml:"verifiers,omitempty"`
	Unasked   []string `json:"unasked,omitempty" yaml:"unasked,omitempty"`
	// Files name shared files of the tenant's, which every item gets beside its own.
	Files []string `json:"files,omitempty" yaml:"files,omitempty"`
	// Result is the JSON Schema of the result.
	Result     map[string]any `json:"result,omitempty" yaml:"result,omitempty"`
	Thresholds Thresholds     `json:"thresholds,omitzero" yaml:"thresholds,omitempty"`
}

// BuiltIn reports whether the activity fills forms by rule.
func (a Activity) BuiltIn() bool { return a.Name == Fill || a.Name == Batch }

// ParseActivity reads a definition in YAML or JSON.
func ParseActivity(text []byte) (Activity, error) {
	var a Activity
	if len(text) > maxActivitySize {
		return a, activityTooLarge()
	}
	if err := yaml.Load(text, &a, yaml.WithKnownFields()); err != nil {
		return a, refuse.Invalid.Because("the activity cannot be read: %v", "업무 정의를 읽을 수 없습니다: %v", err)
	}
	a.setDefaults()
	return a, a.validate()
}

// YAML writes the definition as [ParseActivity] reads it.
func (a Activity) YAML() ([]byte, error) { return yaml.Dump(a) }

func activityTooLarge() error {
	return refuse.TooLarge.Because("an activity has at most %d KB, %d tools and %[2]d files",
		"업무 정의는 %d KB, 도구와 파일은 각각 %d개까지입니다", maxActivitySize>>10, maxActivityList)
}

func (a *Activity) setDefaults() {
	a.Version = cmp.Or(a.Version, activityVersion)
	a.Thresholds.Automatic = cmp.Or(a.Thresholds.Automatic, DefaultThresholds.Automatic)
	a.Thresholds.Review = cmp.Or(a.Thresholds.Review, DefaultThresholds.Review)
}

// schema is what a result must fit. Without one, any value does.
func (a Activity) schema() json.RawMessage {
	if schema, err := json.Marshal(a.Result); err == nil && a.Result != nil {
		return schema
	}
	return json.RawMessage(`{}`)
}

func isName(name string) bool {
	return name != "" && store.IsLine(name, maxActivityName) && !strings.ContainsFunc(name, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '-' && r != '_'
	})
}

func (a Activity) validate() error {
	t := a.Thresholds
	encoded, err := json.Marshal(a)
	switch ordered := 0 < t.Review && t.Review <= t.Automatic && t.Automatic <= 2; {
	case a.Version != activityVersion:
		return refuse.Invalid.Because("the activity is for a newer seogi; upgrade", "더 새로운 seogi용 업무 정의입니다. seogi를 업데이트해 주세요")
	case !isName(a.Name):
		return refuse.Invalid.Because("name: 1 to %d letters, digits, - and _", "name: 글자, 숫자, -, _로 %d자까지 적어 주세요", maxActivityName)
	case !ordered:
		return refuse.Invalid.Because("thresholds: review must be above 0 and at most automatic, which is at most 2 (over 1 means never)",
			"thresholds: review는 0보다 크고 automatic 이하, automatic은 2 이하여야 합니다(1을 넘으면 자동 완료하지 않습니다)")
	case len(encoded) > maxActivitySize || len(a.Tools) > maxActivityList || len(a.Files) > maxActivityList:
		return activityTooLarge()
	case a.BuiltIn() && len(a.Instruction)+len(a.Model)+len(a.Tools)+len(a.Files)+len(a.Result) > 0:
		return refuse.Invalid.Because("%s is built in; only its thresholds can be set", "%s 업무는 기본 제공 업무라 thresholds만 정할 수 있습니다", a.Name)
	case !a.BuiltIn() && strings.TrimSpace(a.Instruction) == "":
		return refuse.Invalid.Because("instruction: say what the agent is to do", "instruction: 에이전트가 할 일을 적어 주세요")
	}
	// A reference that leads back to itself would overflow the validator's stack, and end the server.
	if schema := bytes.ToLower(a.schema()); bytes.Contains(schema, []byte(`"$ref":`)) || bytes.Contains(schema, []byte(`"$dynamicref":`)) {
		return refuse.Invalid.Because("result: write the schema out, without $ref", "result: $ref 없이 스키마를 풀어서 적어 주세요")
	}
	if err := cmp.Or(err, tooljson.CheckSchema(a.schema())); err != nil {
		return refuse.Invalid.Because("result: %v", "result: 올바른 JSON Schema가 아닙니다: %v", err)
	}
	for i, name := range a.Tools {
		if !isName(name) || slices.Contains(a.Tools[:i], name) {
			return refuse.Invalid.Because("tools: %q is no tool's name, or is there twice", "tools: %q은(는) 도구 이름이 아니거나 두 번 적혀 있습니다", name)
		}
	}
	for _, name := range a.Files {
		if !fitsDesk(name) {
			return refuse.Invalid.Because("files: %q must be a file's name, without a folder", "files: %q에는 폴더 없이 파일 이름만 적어 주세요", name)
		}
	}
	for _, name := range slices.Concat(a.Verifiers, a.Unasked) {
		if !slices.Contains(a.Tools, name) {
			return refuse.Invalid.Because("%q is under verifiers or unasked, and must be under tools too",
				"verifiers나 unasked에 적은 %q 도구는 tools에도 적어야 합니다", name)
		}
	}
	return nil
}

// Revision tells this definition from any that differs.
func (a Activity) Revision() string {
	encoded, _ := json.Marshal(a) // validate has refused one that cannot be encoded
	sum := sha256.Sum256(encoded)
	return hex.EncodeToString(sum[:12])
}
