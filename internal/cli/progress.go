package cli

import (
	"strings"
	"time"

	"github.com/seogi/seogi"
	"github.com/seogi/seogi/internal/korean"
)

const (
	// quietPeriod keeps the status line out of runs too short to read it in.
	quietPeriod  = 400 * time.Millisecond
	redrawPeriod = 80 * time.Millisecond
)

// A statusLine shows progress on one line of a terminal.
type statusLine struct {
	*app
	next  time.Time
	width int
}

func (a *app) newStatusLine() *statusLine {
	return &statusLine{app: a, next: time.Now().Add(quietPeriod)}
}

func (s *statusLine) show(p seogi.Progress) {
	if !s.err.terminal || time.Now().Before(s.next) {
		return
	}
	text := s.Text("Reading the form...", "양식을 살펴보는 중...")
	switch {
	case p.Total > 0:
		text = s.Format("Writing... %d/%d", "쓰는 중... %d/%d", p.Done, p.Total)
	case p.Phase == seogi.PhaseWrite:
		text = s.Text("Writing...", "쓰는 중...")
	case p.Phase == seogi.PhaseMap:
		text = s.Text("Matching the data...", "데이터를 맞춰 보는 중...")
	}
	s.clear()
	s.err.write(s.err.paint(faint, text))
	s.width, s.next = korean.Width(text), time.Now().Add(redrawPeriod)
}

func (s *statusLine) clear() {
	if s.width > 0 {
		s.err.write("\r" + strings.Repeat(" ", s.width) + "\r")
		s.width = 0
	}
}
