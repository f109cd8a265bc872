module github.com/seogi/seogi

go 1.26.0
