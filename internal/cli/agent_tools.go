package cli

import (
	"context"
	"slices"

	"github.com/spf13/cobra"

	"github.com/seogi/seogi/agent"
	"github.com/seogi/seogi/internal/config"
	"github.com/seogi/seogi/internal/tools"
	"github.com/seogi/seogi/llm"
)

func (a *app) addWorkspaceFlag(cmd *cobra.Command, dir *string) {
	cmd.Flags().StringVar(dir, "workspace", "", a.Text("the only `folder` that tools read and write (default: this one)", "도구가 읽고 쓸 수 있는 `폴더` (기본: 현재 폴더)"))
	_ = cmd.MarkFlagDirname("workspace") // the flag is there
}

// builtinTools returns the tools of a workspace. Memory is the folder of remembered answers, or "".
func (a *app) builtinTools(workspace, memory string) ([]agent.Tool, error) {
	opts, err := a.options(nil, analysisFlags{})
	if err != nil {
		return nil, err
	}
	opts.Memory = memory
	scanner, err := a.scanner()
	if err != nil {
		return nil, err
	}
	return tools.Builtin(tools.Options{Workspace: workspace, Secrets: config.Home(), Form: opts, Scanner: scanner})
}

// connectTools adds the outside tools, and says what is amiss with the whole set.
func (a *app) connectTools(ctx context.Context, settings config.Agent, builtin []agent.Tool) *tools.Outside {
	outside := tools.Connect(ctx, settings.MCPServers, builtin...)
	for _, problem := range outside.Problems {
		a.err.tagged(yellow, "warning", a.Format("left out: %v", "쓸 수 없어 뺐습니다: %v", problem))
	}
	a.warnOfUnknown(slices.Concat(settings.Allow, settings.Deny), slices.Concat(builtin, outside.Tools))
	return outside
}

// warnOfUnknown is there because a misspelt name under deny would leave the tool in use.
func (a *app) warnOfUnknown(patterns []string, all []agent.Tool) {
	for _, pattern := range patterns {
		only := agent.Policy{Deny: []string{pattern}}
		if !slices.ContainsFunc(all, func(t agent.Tool) bool { return only.Denies(t.Name) }) {
			a.err.tagged(yellow, "warning", a.Format("%q is allowed or denied, but names no tool", "허용하거나 금지한 %q에 해당하는 도구가 없습니다", pattern))
		}
	}
}

func newLoop(settings config.Agent, model llm.Model, all []agent.Tool) agent.Loop {
	return agent.Loop{
		Model: model, Tools: all, ReflectOnFailure: settings.Reflect == "failures",
		Policy: agent.Policy{Allow: settings.Allow, Deny: settings.Deny, AllowReadOnly: settings.AllowReadOnly},
		Limits: agent.Limits{Iterations: settings.MaxIterations, Tokens: settings.MaxTokens, Time: settings.MaxTime},
	}
}
