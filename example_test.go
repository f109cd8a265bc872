package seogi_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"

	"github.com/seogi/seogi"
	"github.com/seogi/seogi/form"
	"github.com/seogi/seogi/llm"
	"github.com/seogi/seogi/llm/openai"
)

func ExampleFillFile() {
	ctx := context.Background()
	dir := tempDir()

	data, err := seogi.ReadData("examples/회사.yaml")
	if err != nil {
		log.Fatal(err)
	}
	result, err := seogi.FillFile(ctx, "examples/참가신청서.hwpx", filepath.Join(dir, "작성.hwpx"), data, nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Report.Success, "written;", len(result.Report.Questions), "unsure")
	_ = os.RemoveAll(dir)
	// Output: 24 written; 0 unsure
}

func ExampleFill() {
	document, err := os.ReadFile("examples/참가신청서.hwpx")
	if err != nil {
		log.Fatal(err)
	}
	data := form.Record{
		{Key: "사업자번호", Value: "000-00-00000"},
		{Key: "웹사이트", Value: "https://example.com"},
		{Key: "담당자.휴대폰", Value: "010-0000-1234"},
		{Key: "혈액형", Value: "A"},
	}
	result, err := seogi.Fill(context.Background(), document, data, nil)
	if err != nil {
		log.Fatal(err)
	}
	// result.Document is the filled file.
	for _, outcome := range result.Report.Outcomes {
		fmt.Println(outcome.At, outcome.Label, outcome.Value)
	}
	fmt.Println("no place for", result.Report.Unmapped)
	// Output:
	// t1:C2 사업자등록번호 000-00-00000
	// t1:C4 홈페이지 https://example.com
	// t1:C7 휴대전화 010-0000-1234
	// no place for [혈액형]
}

// One plan serves every record with the same keys.
func ExampleWrite() {
	ctx := context.Background()
	document, err := os.ReadFile("examples/참가신청서.hwpx")
	if err != nil {
		log.Fatal(err)
	}
	records := []form.Record{{{Key: "회사명", Value: "가나다테크"}}, {{Key: "회사명", Value: "라마바상사"}}}

	analysis, err := seogi.Analyze(ctx, document, nil)
	if err != nil {
		log.Fatal(err)
	}
	plan, err := seogi.Map(ctx, analysis, records[0], nil)
	if err != nil {
		log.Fatal(err)
	}
	for _, record := range records {
		result, err := seogi.Write(ctx, document, plan, record, nil)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(result.Report.Outcomes[0].Value)
	}
	// Output:
	// 가나다테크
	// 라마바상사
}

func ExampleBatch() {
	ctx := context.Background()
	dir := tempDir()
	document, err := os.ReadFile("examples/참가신청서.hwpx")
	if err != nil {
		log.Fatal(err)
	}

	rows, _, err := seogi.ReadRows("examples/참가기업.csv") // or ParseRows, for an upload
	if err != nil {
		log.Fatal(err)
	}
	result, err := seogi.Batch(ctx, document, seogi.BatchJob{Rows: rows, Dir: dir, Name: "{회사명}"}, nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Rows[0].File, result.Rows[0].Status)
	_ = os.RemoveAll(dir)
	// Output: 주식회사 가나다테크.hwpx success
}

// A model is asked about what the rules leave open. This one needs a local server.
func ExampleFill_model() {
	ctx := context.Background()
	document, err := os.ReadFile("examples/참가신청서.hwpx")
	if err != nil {
		log.Fatal(err)
	}
	data := form.Record{{Key: "회사명", Value: "가나다테크"}}

	provider := openai.New(llm.Endpoint{URL: "http://127.0.0.1:11434/v1", Model: "kanana"}, nil)
	model := llm.Guard(provider, llm.Policy{Trusted: true})
	result, err := seogi.Fill(ctx, document, data, &seogi.Options{Model: model})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Report.Success, result.Envelope.Warnings)
}

// withhold is an agent that keeps one key off every form.
type withhold string

func (withhold) Name() string { return "withhold" }

func (key withhold) Review(_ context.Context, work *seogi.Work) ([]form.Notice, error) {
	if work.Phase != seogi.PhaseMap {
		return nil, nil
	}
	work.Plan.Entries = slices.DeleteFunc(work.Plan.Entries, func(e form.Entry) bool {
		return slices.Contains(e.Keys, string(key))
	})
	return []form.Notice{{Code: "withheld", Message: string(key) + " is withheld"}}, nil
}

func ExampleAgent() {
	document, err := os.ReadFile("examples/참가신청서.hwpx")
	if err != nil {
		log.Fatal(err)
	}
	data := form.Record{{Key: "회사명", Value: "가나다테크"}, {Key: "매출액", Value: "32억원"}}
	result, err := seogi.Fill(context.Background(), document, data, &seogi.Options{
		Agents: []seogi.Agent{withhold("매출액")},
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Report.Unmapped, result.Envelope.Warnings[0].Message)
	// Output: [매출액] 매출액 is withheld
}

func tempDir() string {
	dir, err := os.MkdirTemp("", "seogi")
	if err != nil {
		log.Fatal(err)
	}
	return dir
}
