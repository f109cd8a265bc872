package work

import (
	"context"
	"slices"

	"github.com/seogi/seogi"
	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/account"
	"github.com/seogi/seogi/internal/refuse"
)

// Filled is what came of [Service.Fill].
type Filled struct {
	// Gate is that which an item would have had.
	Gate Gate `json:"gate"`
	Result
	// Documents are empty if nothing could be filled. A merged one follows its batch's zip.
	Documents []Attachment `json:"documents"`
}

// Fill does a submission of a built-in activity at once, and keeps nothing of it.
func (s *Service) Fill(ctx context.Context, who account.User, sub Submission) (Filled, error) {
	activity, err := s.Activity(ctx, who, sub.Activity)
	if err != nil {
		return Filled{}, err
	}
	if !activity.BuiltIn() {
		return Filled{}, noSuchActivity()
	}
	if err := sub.check(activity.Activity); err != nil {
		return Filled{}, err
	}
	m, err := s.gather(ctx, who, sub)
	if err != nil {
		return Filled{}, err
	}
	p, err := s.produce(ctx, m, sub.Form.Plan)
	if err != nil {
		return Filled{}, err
	}
	filled := Filled{Gate: p.gate(activity.Thresholds), Result: p.Result, Documents: []Attachment{}}
	for _, d := range p.documents {
		filled.Documents = append(filled.Documents, Attachment{Role: RoleOutput, Name: d.name, Content: d.content})
	}
	return filled, nil
}

// Inspect lists the blanks of a submission's one file, and keeps nothing of it.
func (s *Service) Inspect(ctx context.Context, who account.User, sub Submission) (*form.Analysis, error) {
	if len(sub.Files) != 1 || sub.Files[0].Role != RoleForm {
		return nil, refuse.Invalid.Because("give one file, of the role form", "역할이 form인 파일 하나를 주세요")
	}
	m, err := s.gather(ctx, who, sub)
	if err != nil {
		return nil, err
	}
	analysis, err := seogi.Analyze(ctx, m.Form, m.Options)
	if err != nil {
		return nil, invalid(ctx, err)
	}
	return analysis, nil
}

// gather reads the materials of a submission that is no item.
func (s *Service) gather(ctx context.Context, who account.User, sub Submission) (*Materials, error) {
	files := slices.Clone(sub.Files)
	for i, a := range files {
		if a.ID == "" {
			continue
		}
		f, content, err := s.Download(ctx, who, a.ID)
		if err != nil {
			return nil, err
		}
		files[i].Name, files[i].Content = f.Name, content
	}
	return s.assemble(ctx, who, input{Data: sub.Data, Form: sub.Form, Language: sub.Language}, files)
}
