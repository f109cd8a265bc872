package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"runtime"
	"strings"

	"github.com/seogi/seogi"
	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/hwp"
	"github.com/seogi/seogi/internal/crash"
	"github.com/seogi/seogi/internal/envelope"
	"github.com/seogi/seogi/internal/locale"
	"github.com/seogi/seogi/internal/safefile"
	"github.com/seogi/seogi/llm"
)

// A problem is an error as the user meets it: what happened, and what to do.
type problem struct {
	status        int
	code, message string
	hints         []string
}

func (p *problem) Error() string { return p.message }

func failure(code, message string, hints ...string) *problem {
	return &problem{status: exitFailed, code: code, message: message, hints: hints}
}

// A fileProblem ties an error to the file that it is about.
type fileProblem struct {
	path string
	err  error
}

func about(path string, err error) error { return &fileProblem{path, err} }

func (e *fileProblem) Error() string { return e.path + ": " + e.err.Error() }
func (e *fileProblem) Unwrap() error { return e.err }

// A worded error knows its own message in both languages.
type worded interface {
	error
	Message(locale.Language) string
}

// exit prints err, if there is one, and returns the exit status.
func (a *app) exit(err error) int {
	if err == nil {
		return exitDone
	}
	p := a.explain(err)
	if a.json {
		// The error is printed for people next, should this fail too.
		_ = a.printJSON(envelope.New("supervisor", a.started, nil, []form.Notice{{Code: p.code, Message: p.message}}, nil))
	}
	a.err.tagged(red, "error", p.message)
	for _, hint := range p.hints {
		a.err.tagged(yellow, "hint", hint)
	}
	return p.status
}

func (a *app) explain(err error) *problem {
	if p, ok := errors.AsType[*problem](err); ok {
		return p
	}
	if e, ok := errors.AsType[*crash.Error](err); ok {
		return a.crashed(e)
	}
	if errors.Is(err, context.Canceled) {
		return failure("interrupted", a.Text("interrupted; nothing was saved", "중단했습니다. 아무것도 저장하지 않았습니다"))
	}
	if e, ok := errors.AsType[*llm.Error](err); ok {
		return a.modelFailure(e)
	}
	if e, ok := errors.AsType[worded](err); ok {
		return failure("bad-input", e.Message(a.Language))
	}
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		return failure("file", e.Path+": "+a.systemCause(e), a.quoteHints(e.Path)...)
	}
	if e, ok := errors.AsType[*fileProblem](err); ok {
		p := a.explainLibrary(e.err, e.path)
		p.message = e.path + ": " + p.message
		return p
	}
	return failure("failed", err.Error())
}

func (a *app) explainLibrary(err error, path string) *problem {
	if e, ok := errors.AsType[*hwp.FileError](err); ok {
		return a.refusal(e)
	}
	switch {
	case errors.Is(err, seogi.ErrWrongForm):
		return failure("wrong-form", a.Text(err.Error(), "이 양식으로 만든 계획이 아닙니다"), a.planHint())
	case errors.Is(err, seogi.ErrPlanVersion):
		return failure("plan-version", a.Text(err.Error(), "이 버전의 seogi가 읽을 수 없는 계획입니다"), a.planHint())
	case errors.Is(err, seogi.ErrNoSuchBox):
		return &problem{exitUsage, "no-such-box", a.Text(err.Error(), "--draft에 적은 이름에 맞는 서술형 칸이 없습니다"),
			[]string{a.Format(`"seogi inspect %s" lists its blanks`, `빈칸 목록은 "seogi inspect %s"로 볼 수 있습니다`, path)}}
	case errors.Is(err, seogi.ErrNoSuchForm):
		return &problem{exitUsage, "no-such-form", a.Text(err.Error(), "--only에 적은 번호나 제목에 맞는 서식이 없습니다"),
			[]string{a.Format(`"seogi inspect %s" lists its forms`, `서식 목록은 "seogi inspect %s"로 볼 수 있습니다`, path)}}
	}
	return failure("failed", err.Error())
}

func (a *app) planHint() string {
	return a.Text(`make a plan with "seogi fill FORM DATA --dry-run --json"`, `계획은 "seogi fill 양식 데이터 --dry-run --json"으로 만듭니다`)
}

func (a *app) systemCause(err error) string {
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		err = e.Err // the caller names the file
	}
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return a.Text("no such file or folder", "파일이나 폴더가 없습니다")
	case errors.Is(err, fs.ErrPermission):
		return a.Text("permission denied", "접근 권한이 없습니다")
	case safefile.IsFull(err):
		return a.Text("there is no room left on the disk", "디스크에 남은 공간이 없습니다")
	case safefile.IsReadOnly(err):
		return a.Text("the disk is read-only", "읽기 전용 디스크입니다")
	case safefile.IsBusy(err):
		return a.Text("another program has it open", "다른 프로그램에서 열려 있습니다")
	case safefile.IsBadName(err):
		return a.Text(`no file can have that name: Windows allows no <>:"|?* in one, nor names such as CON and NUL`,
			`쓸 수 없는 파일 이름입니다. Windows에서는 <>:"|?* 문자와 CON, NUL 같은 이름을 쓸 수 없습니다`)
	}
	return err.Error()
}

// quoteHints explains a quote in a path. Windows reads "C:\a b\" as C:\a b", and
// PowerShell completes a folder's name in just that way.
func (a *app) quoteHints(path string) []string {
	if runtime.GOOS != "windows" || !strings.Contains(path, `"`) {
		return nil
	}
	return []string{a.Text(`leave out the \ at the end of a folder's name in quotes`, `따옴표로 감싼 폴더 이름은 끝의 \를 빼고 적어 주세요`)}
}

func (a *app) unsaved(path string, err error) error {
	hint := a.Text("if it is open in another program, close it; or save elsewhere with -o", "다른 프로그램에서 열려 있다면 닫고, 아니면 -o로 다른 곳에 저장해 보세요")
	switch quote := a.quoteHints(path); {
	case len(quote) > 0:
		hint = quote[0]
	case safefile.IsBadName(err):
		hint = a.Text("give it another name", "다른 이름을 지정해 주세요")
	case errors.Is(err, fs.ErrNotExist):
		hint = a.Text("create its folder first", "저장할 폴더를 먼저 만들어 주세요")
	case safefile.IsFull(err):
		hint = a.Text("make room, or save on another disk with -o", "공간을 비우거나 -o로 다른 디스크에 저장해 주세요")
	case safefile.IsReadOnly(err), errors.Is(err, fs.ErrPermission) && runtime.GOOS != "windows": // where that may mean an open file
		hint = a.Text("save in a folder that you may write to, with -o", "-o로 쓰기 권한이 있는 폴더에 저장해 주세요")
	}
	return failure("unsaved", a.Format("%s could not be saved: %s", "%s 파일을 저장하지 못했습니다: %s", path, a.systemCause(err)), hint)
}

// crashed words a panic. Its value may quote the user's data, so that and the
// stack are shown only on request.
func (a *app) crashed(e *crash.Error) *problem {
	if os.Getenv("SEOGI_DEBUG") != "" {
		a.err.text(fmt.Sprintf("%v\n%s", e.Value, e.Stack))
	}
	return failure("internal", a.Text("seogi met a fault of its own and stopped", "seogi 내부 오류로 작업을 멈췄습니다"),
		a.Text("please report it, with the output of a run with SEOGI_DEBUG=1", "SEOGI_DEBUG=1을 설정하고 다시 실행한 결과와 함께 알려 주세요"))
}
