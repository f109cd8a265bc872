package refuse

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/seogi/seogi/internal/locale"
	"github.com/seogi/seogi/llm"
)

func TestExplainKeepsTheOperatorsSecrets(t *testing.T) {
	failure := fmt.Errorf("step: %w", &llm.Error{Kind: llm.ErrAuth, Status: 401, Detail: "sk-1234 is no key of gpu.internal"})
	for _, lang := range []locale.Language{locale.English, locale.Korean} {
		if message, ok := Explain(failure, lang); !ok || !strings.Contains(message, "401") || strings.Contains(message, "sk-1234") {
			t.Errorf("got %q, %v", message, ok)
		}
		if message, ok := Explain(errors.New("open /srv/seogi.db: no space"), lang); ok {
			t.Errorf("a fault is worded as %q", message)
		}
	}
}
