"""The queries of OpenCL 3.1, and the queries and statuses of newer extensions."""

import pytest

STATUSES = {
    -1108: "CL_COMMAND_TERMINATED_ITSELF_WITH_FAILURE_ARM", -1121: "CL_CONTEXT_TERMINATED_KHR",
    -1138: "CL_INVALID_COMMAND_BUFFER_KHR", -1139: "CL_INVALID_SYNC_POINT_WAIT_LIST_KHR",
    -1140: "CL_INCOMPATIBLE_COMMAND_QUEUE_KHR", -1141: "CL_INVALID_MUTABLE_COMMAND_KHR",
    -1142: "CL_INVALID_SEMAPHORE_KHR",
}


def test_statuses_of_extensions_are_explained(opcl):
    known = {row["status"]: row["name"] for row in opcl.json("explain")["statuses"] if row["meaning"] and row["fix"]}
    assert STATUSES.items() <= known.items()


@pytest.mark.drivers("intel")
def test_device_of_opencl_3_1_answers_the_new_queries(opcl):
    [device] = opcl.json("info")["platforms"][0]["devices"]
    values = device["properties"]
    assert values["CL_DEVICE_MAX_WORK_GROUP_SIZES"] == values["CL_DEVICE_MAX_WORK_ITEM_SIZES"]
    assert "OpenCL.std" in values["CL_DEVICE_SPIRV_EXTENDED_INSTRUCTION_SETS"].split()
    assert "SPV_KHR_linkonce_odr" in values["CL_DEVICE_SPIRV_EXTENSIONS"].split()
    assert "Float64" in opcl("info", "--search", "SPIR-V capabilities", status=0).stdout
    assert values["CL_DEVICE_KERNEL_CLOCK_CAPABILITIES_KHR"] in range(1, 8)
    assert values["CL_DEVICE_SINGLE_FP_ATOMIC_CAPABILITIES_EXT"] & 2
