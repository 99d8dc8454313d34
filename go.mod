module github.com/goshade/goshade

go 1.26.0
