# Completion for goshade. Where it offers nothing, fish offers files.
function __goshade_offers
    set -l words (commandline -opc)
    set -l partial (commandline -ct)
    set -l program (string replace -r '^~' $HOME -- $words[1])
    set -g __goshade_offers ($program __complete $words[2..] "$partial" 2>/dev/null)
    set -q __goshade_offers[1]
end
complete -c goshade -n __goshade_offers -f -a '$__goshade_offers'
