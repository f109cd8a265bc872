package work

import (
	"context"
	"path"
	"slices"
	"strings"

	"github.com/seogi/seogi"
	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/internal/account"
	"github.com/seogi/seogi/internal/refuse"
	"github.com/seogi/seogi/internal/source"
)

// dataName is what errors call an item's own JSON.
const dataName = "data.json"

// Materials are what a fill or a batch is made from, ready for package seogi.
type Materials struct {
	FormName string
	Form     []byte
	Data     form.Record
	// Batch has rows only for a batch. Its Plan is the one that the item was given, if any.
	Batch   seogi.BatchJob
	Options *seogi.Options
}

// Materials lets a page show an item's form, and try a corrected plan on it.
func (s *Service) Materials(ctx context.Context, who account.User, id string) (*Materials, error) {
	if _, err := s.visible(ctx, who, id, account.Member); err != nil {
		return nil, err
	}
	var in input
	if err := s.load(ctx, s.db, id, inputPart, &in); err != nil {
		return nil, err
	}
	if !in.Activity.BuiltIn() {
		return nil, refuse.NotFound.Because("the item has no form", "양식이 없는 작업입니다")
	}
	return s.materials(ctx, who, id, in)
}

func (s *Service) materials(ctx context.Context, who account.User, id string, in input) (*Materials, error) {
	files, err := s.filesOf(ctx, s.db, id)
	if err != nil {
		return nil, err
	}
	var given []Attachment
	for _, f := range slices.DeleteFunc(files, isMade) {
		content, err := s.content(ctx, f.ID)
		if err != nil {
			return nil, err
		}
		given = append(given, Attachment{Role: f.Role, Name: f.Name, Content: content})
	}
	return s.assemble(ctx, who, in, given)
}

// assemble parses the files and the data of a fill or a batch.
func (s *Service) assemble(ctx context.Context, who account.User, in input, files []Attachment) (*Materials, error) {
	opts, err := s.FormOptions(ctx, who, in.Language)
	if err != nil {
		return nil, err
	}
	opts.Only, opts.Signer, opts.StripGuides = in.Form.Only, in.Form.Signer, in.Form.StripGuides
	m := &Materials{Options: opts, Batch: seogi.BatchJob{Name: in.Form.Name, Merge: in.Form.Merge, Plan: in.Form.Plan}}
	for _, f := range files {
		if err := m.add(ctx, f.Role, f.Name, f.Content); err != nil {
			return nil, invalid(ctx, err)
		}
	}
	if len(in.Data) > 0 {
		if err := m.add(ctx, RoleData, dataName, in.Data); err != nil {
			return nil, invalid(ctx, err)
		}
	}
	m.Batch.Common = m.Data
	return m, nil
}

func (m *Materials) add(ctx context.Context, role Role, name string, content []byte) (err error) {
	switch role {
	case RoleForm:
		m.FormName, m.Form = name, content
	case RoleSeal:
		m.Options.Seal = content
	case RolePhoto:
		m.Options.Photo = content
	case RoleSheet:
		m.Batch.Rows, _, err = seogi.ParseRows(name, content)
	default:
		var data form.Record
		data, err = seogi.ParseData(ctx, name, content, m.Options)
		m.Data = source.Merge(m.Data, data)
	}
	return err
}

func (m *Materials) outputName(extension string) string {
	return strings.TrimSuffix(m.FormName, path.Ext(m.FormName)) + "-작성." + extension
}
