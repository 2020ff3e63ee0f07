cmake_minimum_required(VERSION 3.20)
project(motion_gen)

find_package(ament_cmake REQUIRED)
find_package(ament_cmake_python REQUIRED)
find_package(rosidl_default_generators REQUIRED)
set(dependencies action_msgs builtin_interfaces geometry_msgs std_msgs trajectory_msgs)
foreach(package ${dependencies})
  find_package(${package} REQUIRED)
endforeach()

# ROS's PyPI wheels export the Python include path of the machine that built them.
foreach(package ${dependencies} service_msgs unique_identifier_msgs)
  set(target ${package}::${package}__rosidl_generator_py)
  if(TARGET ${target})
    get_target_property(includes ${target} INTERFACE_INCLUDE_DIRECTORIES)
    if(includes MATCHES "^/opt/python/")
      set_target_properties(${target} PROPERTIES INTERFACE_INCLUDE_DIRECTORIES "")
    endif()
  endif()
endforeach()

file(GLOB interfaces CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
  msg/*.msg srv/*.srv action/*.action)
rosidl_generate_interfaces(${PROJECT_NAME} ${interfaces} DEPENDENCIES ${dependencies})

# rosidl has made the Python package; add the folder behind each link in motion_gen/ to it.
file(GLOB links CONFIGURE_DEPENDS motion_gen/*)
foreach(link ${links})
  get_filename_component(name ${link} NAME)
  if(IS_DIRECTORY ${link} AND NOT name MATCHES "^(msg|srv|action|__pycache__)$")
    file(REAL_PATH ${link} folder)
    install(DIRECTORY ${folder}/ DESTINATION ${PYTHON_INSTALL_DIR}/${PROJECT_NAME}/${name}
      PATTERN __pycache__ EXCLUDE)
  endif()
endforeach()

function(install_main module folder executable)
  set(script ${PROJECT_BINARY_DIR}/scripts/${executable})
  file(WRITE ${script} "#!/usr/bin/env python3\nfrom motion_gen.${module} import main\n\n"
    "if __name__ == '__main__':\n    main()\n")
  file(CHMOD ${script} PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)  # for --symlink-install
  install(PROGRAMS ${script} DESTINATION ${folder})
endfunction()
install_main(node.planner.node lib/${PROJECT_NAME} motion_gen_node)
install_main(node.guard.node lib/${PROJECT_NAME} guard_node)
install_main(node.sim_robot.node lib/${PROJECT_NAME} sim_robot_node)
install_main(node.encoder.node lib/${PROJECT_NAME} encoder_node)
install_main(node.recorder.node lib/${PROJECT_NAME} recorder_node)
install_main(node.display.node lib/${PROJECT_NAME} display_node)
install_main(cli.main bin motion-gen)

install(DIRECTORY config launch DESTINATION share/${PROJECT_NAME} PATTERN __pycache__ EXCLUDE)

ament_export_dependencies(rosidl_default_runtime)
ament_package()
