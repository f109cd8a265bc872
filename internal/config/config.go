// Package config reads the user's settings: SEOGI_* variables over one YAML
// file. Flags, which win over both, are the command line's business.
package config

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/locale"
)

const (
	formatVersion  = "1"
	settingsFile   = "config.yaml"
	vocabularyFile = "vocabulary.txt"
	memoryFolder   = "memory"
)

// Settings are the user's standing choices. A zero field leaves the choice to seogi.
type Settings struct {
	Language  locale.Language
	Threshold float64
	WriteMode form.WriteMode
	// Vocabulary lists vocabulary files, later over earlier.
	Vocabulary []string

	path     string
	sections map[string]*yaml.Node
}

// An Error is a setting that cannot be used.
type Error struct {
	// Source is the file and line, the variable or the flag that holds it.
	Source          string
	english, korean string
}

func (e *Error) Error() string { return e.Message(locale.English) }

// Message names the setting and what it may be.
func (e *Error) Message(lang locale.Language) string {
	return e.Source + ": " + lang.Text(e.english, e.korean)
}

// Names are the settings that take one value, as the file spells them.
var Names = []string{"lang", "threshold", "write_mode"}

// Set parses value as the setting called name. Source says where it came from.
func (s *Settings) Set(name, value, source string) error {
	switch name {
	case "lang":
		lang := locale.Language(strings.ToLower(value))
		if lang != locale.Korean && lang != locale.English {
			return &Error{source, "must be ko or en", "ko 또는 en이어야 합니다"}
		}
		s.Language = lang
	case "threshold":
		threshold, err := strconv.ParseFloat(value, 64)
		if inRange := threshold > 0 && threshold <= 1; err != nil || !inRange {
			return &Error{source, "must be a number above 0 and at most 1", "0보다 크고 1 이하인 수여야 합니다"}
		}
		s.Threshold = threshold
	case "write_mode":
		mode := form.WriteMode(value)
		if !slices.Contains([]form.WriteMode{form.WriteBatch, form.WriteStep, form.WriteCareful}, mode) {
			return &Error{source, "must be batch, step or careful", "batch, step, careful 중 하나여야 합니다"}
		}
		s.WriteMode = mode
	default:
		known := strings.Join(slices.Concat(Names, []string{"vocabulary"}, sectionNames), ", ")
		return &Error{source, "there is no such setting; there are " + known, "없는 설정입니다. 쓸 수 있는 설정: " + known}
	}
	return nil
}

// Home returns the folder of seogi's settings and state, which need not exist.
// It is empty on a system that names no such place.
func Home() string {
	if home := os.Getenv("SEOGI_HOME"); home != "" {
		return home
	}
	dir, err := os.UserConfigDir()
	if err != nil {
		return ""
	}
	return filepath.Join(dir, "seogi")
}

// Memory returns the folder of remembered answers. It is empty where [Home] is.
func Memory() string {
	if home := Home(); home != "" {
		return filepath.Join(home, memoryFolder)
	}
	return ""
}

// Load reads the settings file, if there is one, and lays the variables over it.
func Load() (Settings, error) {
	var s Settings
	if home := Home(); home != "" {
		words := filepath.Join(home, vocabularyFile)
		if _, err := os.Stat(words); err == nil {
			s.Vocabulary = []string{words}
		}
		if err := s.readFile(filepath.Join(home, settingsFile)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return s, err
		}
	}
	for _, name := range Names {
		variable := "SEOGI_" + strings.ToUpper(name)
		if value := os.Getenv(variable); value != "" {
			if err := s.Set(name, value, variable); err != nil {
				return s, err
			}
		}
	}
	s.Vocabulary = append(s.Vocabulary, filepath.SplitList(os.Getenv("SEOGI_VOCABULARY"))...)
	return s, nil
}

func (s *Settings) readFile(path string) error {
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	var root yaml.Node
	if err := yaml.Unmarshal(text, &root); err != nil {
		return unreadable(path, err)
	}
	if len(root.Content) == 0 {
		return nil
	}
	if root.Content[0].Kind != yaml.MappingNode {
		return &Error{path, `write each setting as "name: value"`, `설정은 "이름: 값" 꼴로 적어 주세요`}
	}
	pairs := slices.Collect(slices.Chunk(root.Content[0].Content, 2))
	// A newer file may hold settings unknown here; its version is the real cause.
	for _, pair := range pairs {
		if pair[0].Value == "version" && pair[1].Value != formatVersion {
			return &Error{path, "the file is for a newer seogi; upgrade", "더 새로운 seogi용 파일입니다. seogi를 업데이트해 주세요"}
		}
	}
	s.path, s.sections = path, make(map[string]*yaml.Node)
	for _, pair := range pairs {
		switch name, value := pair[0], pair[1]; {
		case name.Value == "version":
		case name.Value == "vocabulary":
			s.Vocabulary = append(s.Vocabulary, paths(value, filepath.Dir(path))...)
		case slices.Contains(sectionNames, name.Value):
			s.sections[name.Value] = value
		default:
			if err := s.Set(name.Value, value.Value, path+":"+strconv.Itoa(name.Line)+": "+name.Value); err != nil {
				return err
			}
		}
	}
	return nil
}

// unreadable words a fault of the YAML, and knows the two that Windows invites.
func unreadable(path string, err error) *Error {
	e := &Error{path, "not valid YAML: " + err.Error(), "올바른 YAML이 아닙니다: " + err.Error()}
	switch {
	case strings.Contains(err.Error(), "UTF-8"):
		e.english, e.korean = "the file is not UTF-8; save it as UTF-8", "UTF-8 파일이 아닙니다. UTF-8로 다시 저장해 주세요"
	case strings.Contains(err.Error(), "escape"), strings.Contains(err.Error(), "hex"):
		e.english += `; write a path that has \ in single quotes, or in none`
		e.korean += `. \가 들어간 경로는 작은따옴표로 감싸거나 따옴표 없이 적어 주세요`
	}
	return e
}

// paths reads one path or a list of them, each relative to dir.
func paths(node *yaml.Node, dir string) []string {
	var found []string
	for _, item := range append([]*yaml.Node{node}, node.Content...) {
		switch {
		case item.Value == "":
		case filepath.IsAbs(item.Value):
			found = append(found, item.Value)
		default:
			found = append(found, filepath.Join(dir, item.Value))
		}
	}
	return found
}
