package store

var Tables = tables
