"""The default keys of release 0.1, as `action=key` by place. Never edited: every default since then gives way."""

RELEASED = {
    "everywhere": """
        down=j down=down up=k up=up left=h left=left right=l right=right page_down=pagedown page_down=ctrl+d
        page_up=pageup page_up=ctrl+u top=g top=home bottom=G bottom=end focus_next=tab focus_previous=shift+tab
        back=escape filter=/ palette=: palette=ctrl+p theme=T help=? quit=q quit=ctrl+c show_dash=1 show_map=2
        show_brain=3
    """,
    "dash": """
        open=enter prompt=p answer=a new_member=n fork=f resume=r resume_all=R interrupt=i stop=x delete=D rename=e
        seen=m exec=! next_waiting=w mark=space mark_all=* sort=s next_tab=] previous_tab=[ zoom=z mail=M deliver=d
        cancel_prompt=c resolve_prompt=v tour=t
    """,
    "map": """
        review=enter comment=c next_file=] previous_file=[ spawn=s reopen=r integrate=i close_task=C unpark=u
        recover=R sync=S spawn_reviewer=v resubmit=U edit_task=e cancel_task=x go_to_member=m new_task=n next_task=N
        import_plan=I autopilot=A clean=W recover_run=O toggle_diff=d toggle_files=f next_needy=w fold=space
        fold_all=z
    """,
    "brain": """
        follow_advice=enter snooze=z show_snoozed=Z copy_advice=c advice_member=m advice_task=t
    """,
    "composer": """
        send=enter send=ctrl+s newline=ctrl+j newline=shift+enter newline=alt+enter editor=ctrl+o
    """,
}
