package cli

import (
	"sync"

	"github.com/spf13/cobra"

	"github.com/seogi/seogi/internal/account"
	"github.com/seogi/seogi/internal/config"
	"github.com/seogi/seogi/internal/models"
	"github.com/seogi/seogi/internal/ocr"
	"github.com/seogi/seogi/internal/refuse"
	"github.com/seogi/seogi/llm"
)

// openModels are a run's models, opened when first asked for.
type openModels struct {
	once sync.Once
	set  *models.Set
	err  error
}

func (a *app) models() (*models.Set, error) {
	a.opened.once.Do(func() { a.opened.set, a.opened.err = models.Open(a.settings) })
	return a.opened.set, a.opened.err
}

// model returns the model for a role, a task or a name, for work that sends it
// free text.
func (a *app) model(use string) (*llm.Guarded, error) {
	set, err := a.models()
	if err != nil {
		return nil, err
	}
	return set.ForText(use)
}

// modelFor is [app.model] for a user of the server. Only the local one is its operator, who may know its settings.
func (a *app) modelFor(who account.User, use string) (*llm.Guarded, error) {
	model, err := a.model(use)
	if err != nil && !who.IsLocal() {
		return nil, refuse.NoModel()
	}
	return model, err
}

func (a *app) visionEngine() (ocr.Engine, error) {
	set, err := a.models()
	if err != nil {
		return nil, err
	}
	model, err := set.Trusted(config.UseVision)
	return ocr.Vision{Model: model}, err
}

func (a *app) addModelFlag(cmd *cobra.Command, name *string) {
	cmd.Flags().StringVar(name, "model", "", a.Text("use the model of this `name` in the settings", "설정에 있는 이 `이름`의 모델을 씁니다"))
}

func (a *app) modelFailure(err error) *problem {
	message, hint := refuse.Model(err, a.Language)
	return failure("model", message, hint, a.Text(`"seogi doctor" tests the models`, `"seogi doctor"로 모델을 점검할 수 있습니다`))
}
