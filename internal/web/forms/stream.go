package forms

import (
	"bufio"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"time"

	"github.com/a-h/templ"

	"github.com/seogi/seogi/internal/api"
	"github.com/seogi/seogi/internal/web/ui"
)

// An event is one line of an answer that comes in parts.
type event struct {
	// A preview is its Draft, and then the markup of the Panel beside it.
	Draft *draft  `json:"draft,omitempty"`
	Panel *string `json:"panel,omitempty"`

	// A batch is its progress, then its files, and last the markup of its Report.
	Done  int `json:"done,omitempty"`
	Total int `json:"total,omitempty"`
	// File begins a file of a Kind, "zip" or "merged", and each Piece continues it.
	File   string `json:"file,omitempty"`
	Kind   string `json:"kind,omitempty"`
	Piece  []byte `json:"piece,omitempty"`
	Report string `json:"report,omitempty"`

	// Error ends either.
	Error string `json:"error,omitempty"`
}

// A stream sends events, and whatever is written to it as pieces of a file.
type stream struct{ w http.ResponseWriter }

// answerInParts sends what work sends, and then the event or the error that it returns.
func answerInParts(r *ui.Request, work func(stream) (event, error)) error {
	r.Writer.Header().Set("Content-Type", "application/x-ndjson")
	out := stream{r.Writer}
	last, err := work(out)
	if err != nil {
		_, message := r.Explain(err)
		last = event{Error: message}
	}
	_ = out.send(last) // the browser has gone
	return nil
}

// answerWithDraft sends a draft at once, since its panel can take as long again.
func answerWithDraft(r *ui.Request, d draft, panel func() (templ.Component, error)) error {
	return answerInParts(r, func(out stream) (event, error) {
		if err := out.send(event{Draft: &d}); err != nil {
			return event{}, err
		}
		component, err := panel()
		if err != nil {
			return event{}, err
		}
		markup, err := r.Markup(component)
		return event{Panel: &markup}, err
	})
}

func (s stream) send(e event) error {
	// A browser that stops reading must not keep a batch's turn, or its files on the disk.
	control := http.NewResponseController(s.w)
	if err := control.SetWriteDeadline(time.Now().Add(time.Minute)); err != nil {
		return err
	}
	encoder := json.NewEncoder(s.w)
	encoder.SetEscapeHTML(false) // it would double the size of markup
	return errors.Join(encoder.Encode(e), control.Flush(), control.SetWriteDeadline(time.Time{}))
}

func (s stream) Write(piece []byte) (int, error) { return len(piece), s.send(event{Piece: piece}) }

func (s stream) file(kind, name string, write func(io.Writer) error) error {
	if err := s.send(event{File: api.SafeName(name), Kind: kind}); err != nil {
		return err
	}
	pieces := bufio.NewWriterSize(s, 256<<10)
	return errors.Join(write(pieces), pieces.Flush())
}
