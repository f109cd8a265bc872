package work

import (
	"bytes"
	"cmp"
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"unicode"

	"go.yaml.in/yaml/v4"

	"github.com/seogi/seogi/internal/account"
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
			return refuse.Invalid.Because("%q is under verifiers or unasked, and must be under tools too", "verifiers나 unasked에 적은 %q 도구는 tools에도 적어야 합니다", name)
		}
	}
	return nil
}

// A Definition is an activity as it stands on this server.
type Definition struct {
	Activity
	// MissingTools are left out of its runs, because they did not load or are not the tenant's.
	MissingTools []string `json:"missing_tools,omitempty"`
	// MissingFiles must be shared before it takes items.
	MissingFiles []string `json:"missing_files,omitempty"`
	// MissingModel is set if the operator's settings give it no model that it may use, so its items go to a person.
	MissingModel bool `json:"missing_model,omitempty"`
}

func (s *Service) define(ctx context.Context, tenant string, a Activity) (Definition, error) {
	d := Definition{Activity: a}
	if a.BuiltIn() {
		return d, nil
	}
	available, err := s.toolsOf(ctx, tenant)
	if err != nil {
		return d, err
	}
	_, d.MissingTools = pickTools(available, a.Tools)
	_, noModel := s.opts.Model(a.Model)
	d.MissingModel = noModel != nil
	for _, name := range a.Files {
		if _, err := s.sharedFile(ctx, s.db, tenant, name); errors.Is(err, sql.ErrNoRows) {
			d.MissingFiles = append(d.MissingFiles, name)
		} else if err != nil {
			return d, err
		}
	}
	return d, nil
}

func activityPlace(tenant, name string) string { return "activities/" + tenant + "/" + name }

// PutActivity lets an admin add or replace an activity. Items keep the definition that they were made with.
func (s *Service) PutActivity(ctx context.Context, who account.User, a Activity) (Definition, error) {
	a.setDefaults()
	if err := cmp.Or(who.Require(account.Admin), a.validate()); err != nil {
		return Definition{}, err
	}
	sealed, err := s.db.SealJSON(activityPlace(who.Tenant, a.Name), a)
	if err != nil {
		return Definition{}, err
	}
	err = s.db.Write(ctx, func(tx *store.Tx) error {
		_, err := tx.Change(ctx, `INSERT INTO activities (tenant_id, name, definition) VALUES ($1, $2, $3)
			ON CONFLICT (tenant_id, name) DO UPDATE SET definition = $3`, who.Tenant, a.Name, sealed)
		if err != nil {
			return err
		}
		return account.Record(ctx, tx, who, "activity.saved", a.Name, "")
	})
	if err != nil {
		return Definition{}, err
	}
	return s.define(ctx, who.Tenant, a)
}

func noSuchActivity() error {
	return refuse.NotFound.Because("there is no such activity", "그런 업무가 없습니다")
}

// DeleteActivity lets an admin remove an activity. A built-in one goes back to its defaults.
func (s *Service) DeleteActivity(ctx context.Context, who account.User, name string) error {
	if err := who.Require(account.Admin); err != nil {
		return err
	}
	if _, err := s.activity(ctx, who.Tenant, name); err != nil {
		return err
	}
	return s.db.Write(ctx, func(tx *store.Tx) error {
		if _, err := tx.Change(ctx, `DELETE FROM activities WHERE tenant_id = $1 AND name = $2`, who.Tenant, name); err != nil {
			return err
		}
		return account.Record(ctx, tx, who, "activity.deleted", name, "")
	})
}

func (s *Service) activity(ctx context.Context, tenant, name string) (Activity, error) {
	a := Activity{Name: name}
	if !isName(name) {
		return a, noSuchActivity()
	}
	sealed, err := store.Column[[]byte](s.db.QueryRowContext(ctx, `SELECT definition FROM activities WHERE tenant_id = $1 AND name = $2`, tenant, name))
	switch {
	case err == nil:
		err = s.db.UnsealJSON(activityPlace(tenant, name), sealed, &a)
	case errors.Is(err, sql.ErrNoRows) && a.BuiltIn():
		a.setDefaults()
		err = nil
	case errors.Is(err, sql.ErrNoRows):
		err = noSuchActivity()
	}
	return a, err
}

// Activity returns one of the tenant's activities.
func (s *Service) Activity(ctx context.Context, who account.User, name string) (Definition, error) {
	if err := who.Require(account.Member); err != nil {
		return Definition{}, err
	}
	a, err := s.activity(ctx, who.Tenant, name)
	if err != nil {
		return Definition{}, err
	}
	return s.define(ctx, who.Tenant, a)
}

// Activities lists the built-in activities, and then the tenant's own by name.
func (s *Service) Activities(ctx context.Context, who account.User) ([]Definition, error) {
	names, err := store.All(ctx, s.db, store.Column[string],
		`SELECT name FROM activities WHERE tenant_id = $1 AND name NOT IN ($2, $3) ORDER BY name`, who.Tenant, Fill, Batch)
	if err != nil {
		return nil, err
	}
	var all []Definition
	for _, name := range append([]string{Fill, Batch}, names...) {
		d, err := s.Activity(ctx, who, name)
		if err != nil {
			return nil, err
		}
		all = append(all, d)
	}
	return all, nil
}

// A Tool is one that a tenant's activities may name.
type Tool struct {
	Name        string `json:"name"`
	Description string `json:"description"`
	ReadOnly    bool   `json:"read_only"`
	// Outside is set if its arguments leave the server. No activity can waive such a tool's approval.
	Outside bool `json:"outside"`
}

// Tools lists for an admin the built-in tools and those that the operator grants the tenant.
func (s *Service) Tools(ctx context.Context, who account.User) (all []Tool, err error) {
	if err := who.Require(account.Admin); err != nil {
		return nil, err
	}
	available, err := s.toolsOf(ctx, who.Tenant)
	for _, t := range available {
		all = append(all, Tool{t.Name, t.Description, t.ReadOnly, t.Outside})
	}
	return all, err
}
