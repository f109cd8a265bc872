// Package examples holds the example form and its invented data, which the web
// page offers on a first visit.
package examples

import "embed"

// Files are the form, one company's data, a sheet of several companies, and an activity with its records.
//
//go:embed 참가신청서.hwpx 회사.yaml 참가기업.csv activity/check-figures.yaml activity/records.csv
var Files embed.FS
