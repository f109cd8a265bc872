package cli

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/seogi/seogi"
	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/hwp"
	"github.com/seogi/seogi/internal/safefile"
	"github.com/seogi/seogi/internal/source"
)

// maxFileSize is far above any form, and keeps a video or a device that was
// named by mistake out of memory.
const maxFileSize = 512 << 20

func (a *app) readFile(path string) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	var content bytes.Buffer
	if info, err := f.Stat(); err == nil && info.IsDir() {
		return nil, failure("file", a.Format("%s: this is a folder, not a file", "%s: 파일이 아니라 폴더입니다", path))
	} else if err == nil && info.Size() > maxFileSize {
		return nil, about(path, &hwp.FileError{Kind: hwp.TooLarge})
	} else if err == nil {
		content.Grow(int(info.Size()) + bytes.MinRead)
	}
	if _, err := content.ReadFrom(io.LimitReader(f, maxFileSize+1)); err != nil {
		return nil, err
	}
	if content.Len() > maxFileSize {
		return nil, about(path, &hwp.FileError{Kind: hwp.TooLarge})
	}
	return content.Bytes(), nil
}

// readData merges the data files, and lays the values of --set over them.
func (a *app) readData(cmd *cobra.Command, paths, assignments []string) (form.Record, error) {
	opts, err := a.extractOptions(cmd)
	if err != nil {
		return nil, err
	}
	var data form.Record
	for _, path := range paths {
		content, err := source.ReadFile(path)
		if err != nil {
			return nil, err
		}
		record, err := seogi.ParseData(cmd.Context(), path, content, opts)
		if err != nil {
			return nil, about(path, err)
		}
		data = source.Merge(data, a.readProse(cmd, path, record))
	}
	for _, assignment := range assignments {
		fact, err := source.Assignment(assignment)
		if err != nil {
			return nil, a.misuse(cmd, a.explain(err).message)
		}
		data = source.Set(data, fact)
	}
	return data, nil
}

// extractOptions has the words by which a filled form is read as data.
func (a *app) extractOptions(cmd *cobra.Command) (*seogi.Options, error) {
	vocabulary, _ := cmd.Flags().GetStringArray("vocabulary") // not every command has the flag
	return a.options(cmd, analysisFlags{vocabulary: vocabulary})
}

// readPlan is strict about names, since a misspelt one in an edited plan would
// otherwise be ignored without a word.
func (a *app) readPlan(path string) (*form.Plan, error) {
	text, err := a.readFile(path)
	if err != nil {
		return nil, err
	}
	// Windows PowerShell's > writes UTF-16, and Notepad may add a byte order mark.
	text, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), text)
	var plan form.Plan
	if err == nil {
		decoder := json.NewDecoder(bytes.NewReader(text))
		decoder.DisallowUnknownFields()
		err = decoder.Decode(&plan)
	}
	switch {
	case plan.Version > form.PlanVersion:
		return nil, about(path, seogi.ErrPlanVersion)
	case err != nil:
		return nil, failure("bad-plan", a.Format("%s: not a valid plan (%v)", "%s: 올바른 계획 파일이 아닙니다 (%v)", path, err), a.planHint())
	case plan.Version != form.PlanVersion:
		return nil, about(path, seogi.ErrPlanVersion)
	}
	return &plan, nil
}

// checkOutputNames refuses a name that nothing can be saved under, before any work is done.
func (a *app) checkOutputNames(cmd *cobra.Command) error {
	for _, name := range []string{"output", "report"} {
		path, _ := cmd.Flags().GetString(name) // not every command has the flag
		if err := safefile.CheckName(path); err != nil {
			return a.unsaved(path, err)
		}
	}
	return nil
}

// outputPath settles where to save, before any work is done or question asked.
// The first of the inputs is the form.
func (a *app) outputPath(cmd *cobra.Command, path string, document []byte, inputs []string) (string, error) {
	formPath := inputs[0]
	extension := filepath.Ext(formPath)
	if !hasFormExtension(formPath) || path != "" && !strings.EqualFold(filepath.Ext(path), extension) {
		doc, err := hwp.Parse(document)
		if err != nil {
			return "", about(formPath, err)
		}
		extension = "." + doc.Format().String()
	}
	if path == "" {
		return unusedName(filepath.Dir(formPath), formPath, extension), nil
	}
	existing, err := os.Stat(path)
	if err == nil && existing.IsDir() {
		return unusedName(path, formPath, extension), nil
	}
	for _, input := range inputs {
		if info, inputErr := os.Stat(input); err == nil && inputErr == nil && os.SameFile(info, existing) {
			return "", a.misuse(cmd, a.Format("%s is an input, and is never overwritten", "%s: 입력 파일은 덮어쓸 수 없습니다", path),
				a.Text("give -o another name", "-o에 다른 이름을 지정해 주세요"))
		}
	}
	if _, err := os.Stat(filepath.Dir(path)); err != nil {
		return "", a.unsaved(path, err)
	}
	if !strings.EqualFold(filepath.Ext(path), extension) {
		return "", a.misuse(cmd,
			a.Format("%s: the form is %s, and is saved in the same format", "%s: 양식이 %s 형식이라 같은 형식으로만 저장할 수 있습니다", path, strings.ToUpper(extension[1:])),
			a.Format("use -o %s", "-o %s 처럼 지정해 주세요", strings.TrimSuffix(path, filepath.Ext(path))+extension))
	}
	return path, nil
}

// unusedName returns NAME-작성.hwp in dir, numbered if that is taken: an earlier
// result may have been finished by hand since.
func unusedName(dir, formPath, extension string) string {
	return unusedPath(filepath.Join(dir, strings.TrimSuffix(filepath.Base(formPath), filepath.Ext(formPath))+"-작성"), extension)
}

func unusedPath(stem, extension string) string {
	path := stem + extension
	for n := 2; ; n++ {
		if _, err := os.Lstat(path); err != nil {
			return path
		}
		path = fmt.Sprintf("%s-%d%s", stem, n, extension)
	}
}

func hasFormExtension(path string) bool {
	extension := strings.ToLower(filepath.Ext(path))
	return extension == ".hwp" || extension == ".hwpx"
}
