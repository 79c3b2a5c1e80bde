/* The CommandGroups, in the order of the menus. This is included once for each meaning of GROUP. */

GROUP (file_commands)
GROUP (tab_commands)
GROUP (search_commands)
GROUP (edit_commands)
GROUP (typing_commands)
GROUP (view_commands)
GROUP (run_commands)
GROUP (check_commands)
GROUP (build_commands)
GROUP (viewer_commands)
GROUP (tools_commands)
GROUP (general_commands)
