package seogi

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/seogi/seogi/form"
)

const exampleForm = "examples/참가신청서.hwpx"

func readExample(t *testing.T) ([]byte, form.Record) {
	t.Helper()
	document, err := os.ReadFile(exampleForm)
	if err != nil {
		t.Fatal(err)
	}
	data, err := ReadData("examples/회사.yaml")
	if err != nil {
		t.Fatal(err)
	}
	return document, data
}

func fillExample(t *testing.T, opts *Options) *Result {
	t.Helper()
	document, data := readExample(t)
	result, err := Fill(t.Context(), document, data, opts)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

type agentFunc func(*Work) error

func (agentFunc) Name() string { return "test" }

func (f agentFunc) Review(_ context.Context, work *Work) ([]form.Notice, error) { return nil, f(work) }

type askerFunc func(Question) Answer

func (f askerFunc) Ask(_ context.Context, q Question) (Answer, error) { return f(q), nil }

func TestReportAccountsForEveryKeyAndBlank(t *testing.T) {
	document, data := readExample(t)
	data = data.Set("혈액형", "A")
	result, err := Fill(t.Context(), document, data, &Options{Threshold: 0.97})
	if err != nil {
		t.Fatal(err)
	}
	report := result.Report
	keys, blanks := slices.Clone(report.Unmapped), []string{}
	for _, o := range report.Outcomes {
		keys, blanks = append(keys, o.Keys...), append(blanks, o.Blank)
	}
	for _, q := range report.Questions {
		for _, candidate := range q.Candidates {
			keys = append(keys, candidate.Keys...)
		}
	}
	for _, empty := range report.Empty {
		blanks = append(blanks, empty.Blank)
	}
	for _, fact := range data {
		if !slices.Contains(keys, fact.Key) {
			t.Errorf("key %s is not accounted for", fact.Key)
		}
	}
	for _, blank := range result.Analysis.Blanks {
		if !slices.Contains(blanks, cmp.Or(blank.Series, blank.ID)) {
			t.Errorf("blank %s is not accounted for", blank.ID)
		}
	}
}

func TestAnswersAreWritten(t *testing.T) {
	// No mapping is certain, so each is asked about.
	answers := map[string][]Answer{
		"t1:C1": {{Choice: 1}},
		"t1:E1": {{Text: "박마바"}},
		"t2:B1": {{Text: "없는 분야"}, {Text: "생활소비재"}},
	}
	problems := 0
	result := fillExample(t, &Options{Threshold: 1, Asker: askerFunc(func(q Question) (next Answer) {
		if q.Problem != "" {
			problems++
		}
		if left := answers[q.Blank.At]; len(left) > 0 {
			next, answers[q.Blank.At] = left[0], left[1:]
		}
		return next
	})})
	var values []string
	for _, o := range result.Report.Outcomes {
		values = append(values, o.Value)
	}
	slices.Sort(values)
	if want := []string{"✓ 생활소비재", "박마바", "주식회사 가나다테크"}; !slices.Equal(values, want) || problems != 1 {
		t.Errorf("wrote %q after %d problems, want %q after 1", values, problems, want)
	}
	if len(result.Report.Questions) == 0 || result.Envelope.Status != form.StatusWarning {
		t.Errorf("skipped questions are not reported: status %s", result.Envelope.Status)
	}
}

func TestSecondTry(t *testing.T) {
	for _, c := range []struct {
		name string
		// spoilt are the places whose entries fail in the first try.
		spoilt         []string
		analyses, maps int
		failed         int
	}{
		{"a few failures are reported", []string{"t1:C1"}, 1, 1, 1},
		{"many are mapped again", []string{"t1:C1", "t1:C2", "t1:C3", "t1:C4", "t1:C5", "t1:C6"}, 1, 2, 0},
		{"a failed table is analyzed again", []string{"t4:A2"}, 2, 2, 0},
	} {
		t.Run(c.name, func(t *testing.T) {
			runs := make(map[Phase]int)
			result := fillExample(t, &Options{Agents: []Agent{agentFunc(func(work *Work) error {
				if runs[work.Phase]++; work.Phase != PhaseMap || runs[PhaseMap] > 1 {
					return nil
				}
				for i, entry := range work.Plan.Entries {
					if slices.Contains(c.spoilt, work.Analysis.Slots()[entry.Blank][0].At) {
						work.Plan.Entries[i].Transform = "nonsense("
					}
				}
				return nil
			})}})
			if runs[PhaseAnalyze] != c.analyses || runs[PhaseMap] != c.maps || result.Report.Failed != c.failed || len(result.Envelope.Errors) != c.failed {
				t.Errorf("phases %v, totals %+v, errors %v", runs, result.Report.Totals, result.Envelope.Errors)
			}
		})
	}
}

func TestAgentCanStopTheRun(t *testing.T) {
	document, data := readExample(t)
	veto := errors.New("veto")
	result, err := Fill(t.Context(), document, data, &Options{Agents: []Agent{agentFunc(func(work *Work) error {
		if work.Document != nil {
			return veto
		}
		return nil
	})}})
	if result != nil || !errors.Is(err, veto) {
		t.Errorf("got %v, %v", result, err)
	}
}

func TestWriteRefusesAPlanThatIsNotForTheForm(t *testing.T) {
	document, data := readExample(t)
	plan := fillExample(t, nil).Plan
	other, newer := *plan, *plan
	other.Fingerprint, newer.Version = "other", form.PlanVersion+1
	for want, plan := range map[error]*form.Plan{ErrWrongForm: &other, ErrPlanVersion: &newer} {
		if _, err := Write(t.Context(), document, plan, data, nil); !errors.Is(err, want) {
			t.Errorf("got %v, want %v", err, want)
		}
	}
}

func TestFillFileSavesOnlyWhatIsFilled(t *testing.T) {
	document, data := readExample(t)
	dir := t.TempDir()
	input, output := filepath.Join(dir, "form.hwpx"), filepath.Join(dir, "out.hwpx")
	if err := os.WriteFile(input, document, 0o600); err != nil {
		t.Fatal(err)
	}
	if _, err := FillFile(t.Context(), input, input, data, nil); !errors.Is(err, ErrOverwrite) {
		t.Errorf("onto the form: %v", err)
	}
	if result, err := FillFile(t.Context(), input, output, nil, nil); !errors.Is(err, ErrNothingFilled) || result.Envelope.Status != form.StatusFailed {
		t.Errorf("with no data: %v", err)
	}
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := FillFile(cancelled, input, output, data, nil); !errors.Is(err, context.Canceled) {
		t.Errorf("when cancelled: %v", err)
	}
	if _, err := os.Stat(output); err == nil {
		t.Fatal("a run that failed left a file")
	}
	result, err := FillFile(t.Context(), input, output, data, nil)
	if err != nil {
		t.Fatal(err)
	}
	if saved, err := os.ReadFile(output); err != nil || !slices.Equal(saved, result.Document) {
		t.Errorf("the file is not the result: %v", err)
	}
}

func TestPickForms(t *testing.T) {
	parts := []form.Part{
		{Number: 1, Title: "입찰 공고"},
		{Number: 2, Annex: "[별지 제1호]", Title: "입찰참가신청서"},
		{Number: 3, Annex: "[별지 제2호]", Title: "청 렴 서 약 서"},
	}
	for selector, want := range map[string][]int{"2": {2}, "서약서": {3}, "별지 2호": {3}, "입찰": {1, 2}, "4": nil, "위임장": nil, "": nil} {
		got, err := pickForms(parts, []string{selector})
		if !slices.Equal(got, want) || errors.Is(err, ErrNoSuchForm) != (want == nil) {
			t.Errorf("%q picks %v (%v), want %v", selector, got, err, want)
		}
	}
}
