package ocr

import (
	"context"
	"os/exec"
	"slices"
	"strings"
)

// Installed returns the program's path if it starts and has its languages.
func (t Tesseract) Installed(ctx context.Context) (string, error) {
	path, err := t.find()
	if err != nil {
		return "", err
	}
	listed, err := exec.CommandContext(ctx, path, "--list-langs").CombinedOutput()
	if err != nil {
		return "", newError(ErrFailed, "%s does not run: %v", "%s 프로그램이 실행되지 않습니다: %v", path, err)
	}
	for _, language := range []string{"kor", "eng"} {
		if !slices.Contains(strings.Fields(string(listed)), language) {
			return "", newError(ErrNoEngine, "%s lacks its %s data; install that (Debian: apt install tesseract-ocr-%[2]s)",
				"%s에 %s 언어 데이터가 없습니다. 설치해 주세요 (Debian: apt install tesseract-ocr-%[2]s)", path, language)
		}
	}
	return path, nil
}
